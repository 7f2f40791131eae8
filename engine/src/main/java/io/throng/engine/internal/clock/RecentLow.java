package io.throng.engine.internal.clock;

/**
 * The second lowest of the recent samples of a time, so that one outlier does not count. Samples are kept in windows of 64, and the
 * result covers the present window and the one before.
 */
public final class RecentLow {
    /** The number of samples from which there is a result. */
    public static final int ENOUGH = 16;

    private static final int WINDOW = 64;

    /** Far above any sample, with room to be shifted. */
    private static final long NONE = Long.MAX_VALUE / 2;

    private long lowestNs = NONE;
    private long secondNs = NONE;
    private long earlierNs = NONE;
    private int count;
    private boolean isKnown;

    public void add(long sampleNs) {
        if (count == WINDOW) {
            earlierNs = secondNs;
            lowestNs = NONE;
            secondNs = NONE;
            count = 0;
        }
        isKnown |= ++count == ENOUGH;
        secondNs = Math.min(secondNs, Math.max(lowestNs, sampleNs));
        lowestNs = Math.min(lowestNs, sampleNs);
    }

    /** Adds a time to every sample so far. */
    public void shift(long byNs) {
        lowestNs += byNs;
        secondNs += byNs;
        earlierNs += byNs;
    }

    /** 0 until there are {@link #ENOUGH} samples. */
    public long ns() {
        return isKnown ? Math.min(secondNs, earlierNs) : 0;
    }
}
