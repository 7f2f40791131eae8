package io.throng.gateway.internal.plan;

import io.throng.gateway.internal.encoding.Page;
import io.throng.gateway.internal.mirror.Frames;

/** The steps by which the levels give way, from the best. Each level is sent on one of every so many of its turns. */
public enum Fidelity {
    FULL(1, 1, false),
    SLOW_BACKGROUND(Page.SLOW_HOP, 1, false),
    SLOW_MIDGROUND(Page.SLOW_HOP, Frames.ANCHOR_PERIOD, false),
    SMALL_MIDGROUND(Page.SLOW_HOP, Frames.ANCHOR_PERIOD, true),
    SLOWEST_BACKGROUND(Page.LONGEST_HOP, Frames.ANCHOR_PERIOD, true),
    LEAST(Page.LONGEST_HOP, Frames.HISTORY, true);

    /** A level that has shrunk keeps one of every so many places. */
    public static final int SHRINK_DIVISOR = 4;

    public final int backgroundStride;
    public final int midgroundStride;
    public final boolean isMidgroundSmall;

    Fidelity(int backgroundStride, int midgroundStride, boolean isMidgroundSmall) {
        this.backgroundStride = backgroundStride;
        this.midgroundStride = midgroundStride;
        this.isMidgroundSmall = isMidgroundSmall;
    }

    /** About how many times larger a midground update is for being less frequent. The rarest are absolute rows. */
    public double midgroundGrowth() {
        return midgroundStride == 1 ? 1 : midgroundStride == Frames.ANCHOR_PERIOD ? 2.5 : 8;
    }

    double midgroundShare() {
        return midgroundGrowth() / midgroundStride / (isMidgroundSmall ? SHRINK_DIVISOR : 1);
    }
}
