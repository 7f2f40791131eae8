package io.throng.gateway.internal.plan;

import java.util.function.IntUnaryOperator;

/** What one client would be sent if there were no limits, in bytes a second. The caller of {@link SendPlan#revise} fills it in. */
public final class Demand {
    public int events;
    public int foreground;
    public int midground;

    /** The background's demand, as a function of its stride. */
    public IntUnaryOperator background = stride -> 0;

    /** Whether the client may exceed its budget, because it is joining, leaving or being sent a transfer. */
    public boolean isBoosted;

    /** Whether the client still lacks the roster, a codebook or its first version of some page. */
    public boolean isJoining;

    public boolean hasPerformers;
}
