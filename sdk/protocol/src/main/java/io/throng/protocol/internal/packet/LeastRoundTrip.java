package io.throng.protocol.internal.packet;

import java.util.Arrays;

/**
 * The shortest recent round trip, which is the path's delay without any queue. It covers only the last eight or nine
 * seconds that had a sample, so it rises when the route becomes longer.
 */
public final class LeastRoundTrip {
    private static final int BUCKETS = 8;
    private static final long BUCKET_NS = 1_000_000_000L;
    private static final long STALE_NS = 2_000_000_000L;

    private final long[] earlier = new long[BUCKETS];
    private long bucketLeastNs;
    private long bucketStartNs;
    private long leastNs;
    private int buckets;
    private int samples;

    LeastRoundTrip() {
        Arrays.fill(earlier, Long.MAX_VALUE);
    }

    /** 0 before any sample. */
    public long ns() {
        return leastNs;
    }

    /** True while it has few samples, or none that is fresh. */
    public boolean wantsSample(long nowNs) {
        return samples < BUCKETS || nowNs - bucketStartNs > STALE_NS;
    }

    void add(long sampleNs, long nowNs) {
        if (samples == 0 || nowNs - bucketStartNs >= BUCKET_NS) {
            earlier[buckets++ % BUCKETS] = samples == 0 ? sampleNs : bucketLeastNs;
            bucketStartNs = nowNs;
            bucketLeastNs = sampleNs;
            leastNs = sampleNs;
            for (long least : earlier) {
                leastNs = Math.min(leastNs, least);
            }
        }
        bucketLeastNs = Math.min(bucketLeastNs, sampleNs);
        leastNs = Math.min(leastNs, sampleNs);
        samples = Math.min(BUCKETS, samples + 1);
    }
}
