package io.throng.protocol.internal.state;

/** One page at one tick: each slot's occupant and background row. */
public final class PageVersion {
    public static final int SLOTS = 256;

    /** How many versions of a page a gateway can send again, and so how many a client may hold while it waits for one. */
    public static final int HISTORY = 16;

    public static final int NO_TICK = -1;

    /** 0 for an empty slot. */
    public final int[] generations = new int[SLOTS];

    public final int[] types = new int[SLOTS];

    /** The row of slot {@code i} starts at {@code i * stride}. */
    public final int[] fields;

    public final int stride;
    public int tick = NO_TICK;

    public PageVersion(int stride) {
        this.stride = stride;
        fields = new int[SLOTS * stride];
    }
}
