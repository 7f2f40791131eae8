package io.throng.base.internal.limits;

/** A token bucket that starts full. Its state is the time at which it will be full again. */
public final class TokenBucket {
    private final double nsPerUnit;
    private final long burstNs;
    private long fullAtNs;

    public TokenBucket(double perSecond, double burst, long nowNs) {
        nsPerUnit = 1e9 / perSecond;
        burstNs = (long) Math.ceil(burst * nsPerUnit);
        fullAtNs = nowNs;
    }

    /** Takes all of {@code units}, or nothing if they are not there. */
    public boolean take(int units, long nowNs) {
        long owedNs = Math.max(0, fullAtNs - nowNs) + (long) (units * nsPerUnit);
        if (owedNs > burstNs) {
            return false;
        }
        fullAtNs = nowNs + owedNs;
        return true;
    }
}
