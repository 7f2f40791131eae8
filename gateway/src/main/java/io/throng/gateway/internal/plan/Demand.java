package io.throng.gateway.internal.plan;

import java.util.function.IntUnaryOperator;

/** What one client would be sent if nothing were short, in bytes a second. Whoever asks for a plan fills it in first. */
public final class Demand {
    public int events;
    public int foreground;
    public int midground;

    /** By the stride at which the background is sent. */
    public IntUnaryOperator background = stride -> 0;

    /** Whether the client is joining or is being sent a transfer, either of which may take more than the budget. */
    public boolean isBoosted;

    /** Whether it still lacks the roster, a codebook or its first version of some page. */
    public boolean isJoining;

    public boolean hasPerformers;
}
