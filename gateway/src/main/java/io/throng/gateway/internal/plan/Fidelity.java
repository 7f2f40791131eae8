package io.throng.gateway.internal.plan;

import io.throng.gateway.internal.encoding.Page;
import io.throng.gateway.internal.mirror.Frames;

/**
 * The stages by which the midground and the background are reduced when bytes are short, from best to worst. A level with a
 * <em>stride</em> of n is sent on every nth refresh.
 */
public enum Fidelity {
    FULL(1, 1, false),
    SLOW_BACKGROUND(Page.SLOW_HOP, 1, false),
    SLOW_MIDGROUND(Page.SLOW_HOP, Frames.ANCHOR_PERIOD, false),
    SMALL_MIDGROUND(Page.SLOW_HOP, Frames.ANCHOR_PERIOD, true),
    SLOWEST_BACKGROUND(Page.LONGEST_HOP, Frames.ANCHOR_PERIOD, true),
    LEAST(Page.LONGEST_HOP, Frames.HISTORY, true);

    /** A level that has shrunk keeps its places divided by this. */
    public static final int SHRINK_DIVISOR = 4;

    public final int backgroundStride;
    public final int midgroundStride;
    public final boolean isMidgroundSmall;

    Fidelity(int backgroundStride, int midgroundStride, boolean isMidgroundSmall) {
        this.backgroundStride = backgroundStride;
        this.midgroundStride = midgroundStride;
        this.isMidgroundSmall = isMidgroundSmall;
    }

    /** About how many times larger a midground update is at this stride. At the longest stride, updates are absolute rows. */
    public double midgroundGrowth() {
        return midgroundStride == 1 ? 1 : midgroundStride == Frames.ANCHOR_PERIOD ? 2.5 : 8;
    }

    double midgroundShare() {
        return midgroundGrowth() / midgroundStride / (isMidgroundSmall ? SHRINK_DIVISOR : 1);
    }
}
