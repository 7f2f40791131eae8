package io.throng.gateway.internal.packing;

import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;

/**
 * A token bucket of bytes on the wire toward one client, filled at the world's budget or at what the client's path
 * takes, whichever is less. It may run into debt by the last thing sent.
 */
public final class Budget {
    /** The budget is this many times as large while a client joins or is sent a transfer. */
    public static final int BOOST = 4;

    private static final int DATAGRAM_BYTES = Packets.MAX_BYTES + Seal.GATEWAY_OVERHEAD_BYTES + Datagrams.IP_UDP_BYTES;
    /** Left in the last datagram for the unit that crosses the line, and for sealing. */
    private static final int SLACK_BYTES = 150;

    private static final long BURST_NS = 100_000_000;
    private static final long MAX_ROUND_NS = 250_000_000;

    private final double bytesPerNs;
    private final long tickNs;
    private double bytes;
    private int roundBytes;
    private int tickBytes;
    private long refilledNs;
    private boolean isNarrow;

    public Budget(ReplicationSettings settings, long nowNs) {
        bytesPerNs = settings.budgetKbps() * 1000.0 / 8 / 1e9;
        tickNs = settings.tickNs();
        refilledNs = nowNs - tickNs;
    }

    /** Starts a round, in which at most about {@code datagrams} go. */
    void refill(boolean isBoosted, int pathBytesPerSecond, int datagrams, long nowNs) {
        roundBytes = datagrams * DATAGRAM_BYTES - SLACK_BYTES;
        double allowed = isBoosted ? BOOST * bytesPerNs : bytesPerNs;
        double rate = Math.min(allowed, pathBytesPerSecond / 1e9);
        isNarrow = rate < allowed;
        tickBytes = (int) (Math.min(rate, bytesPerNs) * tickNs);
        // A narrow path would only queue what had been saved up. But a late round must get what the path has carried
        // since the
        // last, or less would arrive than the limit allows, and the limit would follow that down.
        long sinceLastNs = Math.min(MAX_ROUND_NS, nowNs - refilledNs);
        long burstNs = Math.max(isNarrow ? tickNs * 3 / 2 : Math.max(BURST_NS, 2 * tickNs), sinceLastNs);
        bytes = Math.min(bytes + rate * (nowNs - refilledNs), rate * burstNs);
        refilledNs = nowNs;
    }

    public void spend(int wireBytes) {
        bytes -= wireBytes;
        roundBytes -= wireBytes;
    }

    /** What a tick may bring, without a boost. */
    public int tickBytes() {
        return tickBytes;
    }

    /** Whether the path is the limit. */
    public boolean isNarrow() {
        return isNarrow;
    }

    int available() {
        return Math.min(roundBytes, (int) bytes);
    }

    /** What is left if the round's limit on datagrams is set aside. */
    int tokens() {
        return (int) bytes;
    }
}
