package io.throng.protocol.internal.packet;

/**
 * A path's round trips as {@link Congestion} sees them, and the margin within which a delay is not taken for a queue.
 */
final class PathDelay {
    /** No delay shorter than this is a queue. */
    static final long QUEUE_NS = 40_000_000;

    /** Jitter is as in RFC 3550: a running mean of the differences between consecutive round trips. */
    private static final int JITTER_SAMPLES = 16;

    /** A larger difference is more likely a queue or a new route, so it counts as only this much jitter. */
    private static final long MAX_JITTER_NS = 2 * QUEUE_NS;

    private static final int RTT_SAMPLES = 8;
    private static final int ACK_PERIOD_SAMPLES = 8;
    private static final long MAX_ACK_PERIOD_NS = 400_000_000;

    long lastNs = Round.LEAST_NS;
    long smoothedNs;
    long minNs = Long.MAX_VALUE;
    private long jitterNs;
    private long lastHeardNs;
    private long ackPeriodNs = Round.LEAST_NS;

    PathDelay(long nowNs) {
        lastHeardNs = nowNs;
    }

    /** A packet with acknowledgements has come from the other end, whether or not any of them is new. */
    void onHeard(long nowNs) {
        ackPeriodNs += (Math.min(nowNs - lastHeardNs, MAX_ACK_PERIOD_NS) - ackPeriodNs) / ACK_PERIOD_SAMPLES;
        lastHeardNs = nowNs;
    }

    /** @param followsLast whether the last sample is recent enough for the difference to count as jitter */
    void onRoundTrip(long rttNs, boolean followsLast) {
        if (followsLast) {
            jitterNs += (Math.min(Math.abs(rttNs - lastNs), MAX_JITTER_NS) - jitterNs) / JITTER_SAMPLES;
        }
        lastNs = rttNs;
        smoothedNs += (rttNs - smoothedNs) / RTT_SAMPLES;
        minNs = Math.min(minNs, rttNs);
    }

    /** How much of a delay may be jitter, or an acknowledgement's wait for the other end's next tick. */
    long marginNs() {
        return Math.max(QUEUE_NS, ackPeriodNs) + jitterNs;
    }

    /** How much longer than the least a round trip usually takes. */
    long meanExcessNs() {
        return smoothedNs - minNs;
    }
}
