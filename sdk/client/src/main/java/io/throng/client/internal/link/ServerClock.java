package io.throng.client.internal.link;

/**
 * Estimates the server's game time. A packet can only be late, so the earliest of the last few seconds' says most about
 * the clocks. The estimate is steered toward that a little at a time, and never goes back.
 */
public final class ServerClock {
    private static final long WINDOW_NS = 3_000_000_000L;
    private static final long JUMP_NS = 250_000_000;
    /** Game time stands still while the engine does. The estimate cannot go back, so it must not run far past the newest tick. */
    private static final long MAX_AHEAD_NS = 2_000_000_000L;

    /** After so long without a new tick, what was known of the offset may be from before such a pause. */
    private static final long PAUSE_NS = 1_500_000_000L;

    private static final int SLEW_DIVISOR = 20;
    private static final long MAX_LATENESS_NS = 1_000_000_000L;
    private static final int GAIN_DIVISOR = 16;

    // Game time less local time: the greatest in this window and in the one before, and what is in use.
    private long best = Long.MIN_VALUE;
    private long bestBefore = Long.MIN_VALUE;
    private long offsetNs;

    private long windowStartNs;
    private long lastNs;
    private long timeNs;
    private long newestGameNs;
    private long newestAtNs;

    // How long after its tick a packet arrives, and the allowance for that which is in use.
    private long meanLateNs;
    private long deviationNs;
    private long latenessNs;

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

    void advance(long oneWayNs, long nowNs) {
        if (best == Long.MIN_VALUE) {
            return;
        }
        long errorNs = Math.max(best, bestBefore) + oneWayNs - offsetNs;
        long stepNs = (nowNs - lastNs) / SLEW_DIVISOR;
        offsetNs +=
                (timeNs == 0 || Math.abs(errorNs) > JUMP_NS) ? errorNs : Math.max(-stepNs, Math.min(stepNs, errorNs));
        long wantedNs = Math.min(MAX_LATENESS_NS, meanLateNs + 2 * deviationNs);
        latenessNs = timeNs == 0 ? oneWayNs : latenessNs + Math.max(-stepNs, Math.min(stepNs, wantedNs - latenessNs));
        meanLateNs = timeNs == 0 ? oneWayNs : meanLateNs;
        lastNs = nowNs;
        timeNs = Math.max(timeNs, Math.min(nowNs + offsetNs, newestGameNs + oneWayNs + MAX_AHEAD_NS));
    }

    /** As of the last {@link ClientLink#advance}, and 0 until the server has been heard. */
    public double seconds() {
        return timeNs / 1e9;
    }

    /** How long after its tick nearly every packet has arrived. It moves as gently as the time does. */
    public double latenessSeconds() {
        return latenessNs / 1e9;
    }
}
