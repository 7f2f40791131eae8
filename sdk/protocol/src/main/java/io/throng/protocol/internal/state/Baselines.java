package io.throng.protocol.internal.state;

/**
 * The earlier rows that a delta is coded against, and how far to extrapolate their motion. One object is reused for
 * many pages or blocks.
 */
public final class Baselines {
    /** The ratio that predicts no motion. */
    public static final int NO_PREDICTION = 0;

    static final int RATIO_BITS = 8;
    static final int ONE_STEP = 1 << RATIO_BITS;
    private static final int MAX_RATIO = 32 * ONE_STEP;
    private static final int MAX_SPAN = 15;

    int[] newer = {};
    int[] older = {};
    int ratio;
    /** The bits in the number of ticks since the newer baseline. It is the context of a delta that has no prediction. */
    int span;

    /** How far past the newer baseline to extrapolate, in 256ths of the time between the two baselines. */
    public static int ratio(int tick, int newerTick, int olderTick) {
        int ahead = tick - newerTick;
        int step = newerTick - olderTick;
        if (ahead >= 1 << 16 || step <= 0) {
            return NO_PREDICTION;
        }
        int ratio = (ahead << RATIO_BITS) / step;
        return ratio <= MAX_RATIO ? ratio : NO_PREDICTION;
    }

    /**
     * A row must have the same index in both arrays as in the array being coded. With one baseline, pass it as both.
     */
    public Baselines set(int tick, int newerTick, int[] newerRows, int olderTick, int[] olderRows) {
        newer = newerRows;
        older = olderRows;
        ratio = ratio(tick, newerTick, olderTick);
        span = Math.min(MAX_SPAN, Integer.SIZE - Integer.numberOfLeadingZeros(tick - newerTick));
        return this;
    }

    /** The newer baseline's value of one field. */
    public int newer(int index) {
        return newer[index];
    }
}
