package io.throng.base.internal.limits;

/**
 * A clock that leaves out the time for which its own thread was paused. Time-outs use it, so that a process that wakes from a pause
 * reads what has arrived before it decides that a peer has gone silent.
 */
public final class AwakeClock {
    private final long maxStepNs;

    private long lastNs;
    private long awakeNs;

    public AwakeClock(long nowNs) {
        this(1_000_000_000L, nowNs);
    }

    /** @param maxStepNs a longer gap between two readings is a pause, and counts as only this long. The default is a second. */
    public AwakeClock(long maxStepNs, long nowNs) {
        this.maxStepNs = maxStepNs;
        lastNs = nowNs;
    }

    /** Returns the time awake since the clock was made. Call it at least once a step while running. */
    public long advanceTo(long nowNs) {
        long stepNs = nowNs - lastNs;
        if (stepNs > 0) {
            awakeNs += Math.min(stepNs, maxStepNs);
            lastNs = nowNs;
        }
        return awakeNs;
    }

    /** As of the last {@link #advanceTo}. */
    public long awakeNs() {
        return awakeNs;
    }
}
