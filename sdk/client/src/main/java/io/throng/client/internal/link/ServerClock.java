package io.throng.client.internal.link;

/**
 * Estimates the server's game time. The network can only delay a packet, so the least delayed packet of the last few
 * seconds gives the best offset between the two clocks. The estimate moves toward that offset gradually, and never goes
 * backwards.
 */
public final class ServerClock {
    private static final long WINDOW_NS = 3_000_000_000L;
    private static final long JUMP_NS = 250_000_000;
    /**
     * Game time stops while the engine is paused. The estimate cannot go backwards, so it must not run far past the
     * newest tick.
     */
    private static final long MAX_AHEAD_NS = 2_000_000_000L;

    /** After this long without a new tick, the engine may have paused, so the measured offset is discarded. */
    private static final long PAUSE_NS = 1_500_000_000L;

    private static final int SLEW_DIVISOR = 20;
    private static final long MAX_LATENESS_NS = 1_000_000_000L;
    private static final int GAIN_DIVISOR = 16;

    // Offsets, as game time minus local time: the greatest in this window, the greatest in the last, and the one in
    // use.
    private long best = Long.MIN_VALUE;
    private long bestBefore = Long.MIN_VALUE;
    private long offsetNs;

    private long windowStartNs;
    private long lastNs;
    private long timeNs;
    private long heldNs;
    private long newestGameNs;
    private long newestAtNs;

    // Lateness is how long after its tick a packet arrives. These are its mean, its deviation, and the margin in use.
    private long meanLateNs;
    private long deviationNs;
    private long latenessNs;

    /** The extra margin that lets a client on a lossy link wait for the packet after a lost one. */
    private long lossMarginNs;

    void onPacket(long gameNs, long nowNs) {
        best = nowNs - newestAtNs > PAUSE_NS ? Long.MIN_VALUE : best;
        newestGameNs = gameNs;
        newestAtNs = nowNs;
        if (best == Long.MIN_VALUE || nowNs - windowStartNs >= WINDOW_NS) {
            bestBefore = best;
            best = gameNs - nowNs;
            windowStartNs = nowNs;
        }
        best = Math.max(best, gameNs - nowNs);
        if (timeNs > 0) {
            long lateNs = Math.max(0, Math.min(MAX_LATENESS_NS, nowNs + offsetNs - gameNs));
            deviationNs += (Math.abs(lateNs - meanLateNs) - deviationNs) / GAIN_DIVISOR;
            meanLateNs += (lateNs - meanLateNs) / GAIN_DIVISOR;
        }
    }

    /** The engine may have paused or been replaced, which holds game time up, so the next packet starts the measuring afresh. */
    void onBreak() {
        best = Long.MIN_VALUE;
    }

    void advance(long oneWayNs, long nowNs) {
        if (best == Long.MIN_VALUE) {
            return;
        }
        long errorNs = Math.max(best, bestBefore) + oneWayNs - offsetNs;
        long stepNs = (nowNs - lastNs) / SLEW_DIVISOR;
        offsetNs +=
                (timeNs == 0 || Math.abs(errorNs) > JUMP_NS) ? errorNs : Math.max(-stepNs, Math.min(stepNs, errorNs));
        long wantedNs = Math.min(MAX_LATENESS_NS, meanLateNs + 2 * deviationNs + lossMarginNs);
        latenessNs = timeNs == 0 ? oneWayNs : latenessNs + Math.max(-stepNs, Math.min(stepNs, wantedNs - latenessNs));
        meanLateNs = timeNs == 0 ? oneWayNs : meanLateNs;
        if (timeNs > 0 && nowNs + offsetNs < timeNs) {
            heldNs += nowNs - lastNs;
        }
        lastNs = nowNs;
        timeNs = Math.max(timeNs, Math.min(nowNs + offsetNs, newestGameNs + oneWayNs + MAX_AHEAD_NS));
    }

    public void setLossMargin(long marginNs) {
        lossMarginNs = marginNs;
    }

    /** The game time as of the last {@link ClientLink#advance}, or 0 until the server has been heard. */
    public double seconds() {
        return timeNs / 1e9;
    }

    /** The total time for which {@link #seconds} has stood still, because it had run on while the engine was paused or replaced. */
    public double heldSeconds() {
        return heldNs / 1e9;
    }

    /** How long after its tick nearly every packet has arrived. It changes gradually, as the offset does. */
    public double latenessSeconds() {
        return latenessNs / 1e9;
    }
}
