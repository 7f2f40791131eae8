package io.throng.link.internal.readings;

/**
 * The ratio of two running totals' growth, such as busy time to elapsed time, over the last complete window of two
 * seconds. One thread.
 */
public final class RecentRatio {
    private static final long WINDOW_NS = 2_000_000_000L;

    private final double whenIdle;
    private double ratio;
    private boolean hasStarted;
    private long startNs;
    private long startPart;
    private long startWhole;

    /** @param whenIdle the ratio before the first window ends, and after a window in which {@code whole} did not grow */
    public RecentRatio(double whenIdle) {
        this.whenIdle = whenIdle;
        ratio = whenIdle;
    }

    public double update(long part, long whole, long nowNs) {
        if (!hasStarted || nowNs - startNs >= WINDOW_NS) {
            ratio = hasStarted && whole > startWhole ? (double) (part - startPart) / (whole - startWhole) : whenIdle;
            hasStarted = true;
            startNs = nowNs;
            startPart = part;
            startWhole = whole;
        }
        return ratio;
    }
}
