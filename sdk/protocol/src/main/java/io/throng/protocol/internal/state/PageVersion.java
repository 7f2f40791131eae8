package io.throng.protocol.internal.state;

import java.util.Arrays;

/** The background values of a run of slots at one tick, with who occupied each. */
public final class PageVersion {
    public static final int SLOTS = 128;
    /** How many versions of a page each side keeps. */
    public static final int HISTORY = 16;

    public static final int NO_TICK = -1;

    /** 0 for an empty slot. */
    public final int[] generations = new int[SLOTS];

    public final int[] types = new int[SLOTS];
    /** The row of slot {@code i} starts at {@code i * stride}. */
    public final int[] lanes;

    public final int stride;
    /** Counts the page's versions. Only its low 8 bits are sent. */
    public int number;

    public int tick = NO_TICK;

    public PageVersion(int stride) {
        this.stride = stride;
        lanes = new int[SLOTS * stride];
    }

    public static PageVersion[] newHistory(int stride) {
        var history = new PageVersion[HISTORY];
        Arrays.setAll(history, unused -> new PageVersion(stride));
        return history;
    }
}
