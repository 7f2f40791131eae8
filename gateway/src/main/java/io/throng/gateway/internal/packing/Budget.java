package io.throng.gateway.internal.packing;

import io.throng.model.internal.settings.ReplicationSettings;

/** A token bucket of bytes on the wire toward one client. It may run into debt by the last thing sent. */
public final class Budget {
    private static final int JOINING_FACTOR = 4;
    private static final long BURST_NS = 100_000_000;

    private final double bytesPerNs;
    private final long burstNs;
    private double bytes;
    private long refilledNs;

    public Budget(ReplicationSettings settings, long nowNs) {
        bytesPerNs = settings.budgetKbps() * 1000.0 / 8 / 1e9;
        burstNs = Math.max(BURST_NS, 2 * settings.tickNs());
        refilledNs = nowNs - settings.tickNs();
    }

    void refill(boolean isJoining, long nowNs) {
        double rate = isJoining ? JOINING_FACTOR * bytesPerNs : bytesPerNs;
        bytes = Math.min(bytes + rate * (nowNs - refilledNs), rate * burstNs);
        refilledNs = nowNs;
    }

    public void spend(int wireBytes) {
        bytes -= wireBytes;
    }

    int available() {
        return (int) bytes;
    }
}
