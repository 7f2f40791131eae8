package io.throng.protocol.internal.packet;

/**
 * What was acknowledged and lost in one round, which is the span after which {@link Congestion} decides. One object is
 * reused for every round.
 */
final class Round {
    // A round is long enough to hold several acknowledgements, whatever the round trip.
    static final long LEAST_NS = 200_000_000;
    private static final int LEAST_SAMPLES = 3;

    int bytes;
    int arrived;

    /** This can be negative, when packets that an earlier round counted as lost arrive after all. */
    int lost;

    /** The shortest round trip in this round. */
    long leastNs;

    long previousLeastNs;
    private int samples;
    private long startNs;

    void start(long nowNs) {
        startNs = nowNs;
        previousLeastNs = leastNs;
        leastNs = Long.MAX_VALUE;
        bytes = 0;
        arrived = 0;
        lost = 0;
        samples = 0;
    }

    void onRoundTrip(long rttNs) {
        leastNs = Math.min(leastNs, rttNs);
        samples++;
    }

    boolean isOver(long nowNs) {
        return samples >= LEAST_SAMPLES && lengthNs(nowNs) >= LEAST_NS;
    }

    long lengthNs(long nowNs) {
        return nowNs - startNs;
    }

    int packets() {
        return arrived + lost;
    }
}
