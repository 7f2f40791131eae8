package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.plan.SendPlan;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;

/** A token bucket of bytes on the wire toward one client, filled as its plan says. It may run into debt by the last thing sent. */
public final class Budget {
    /** What the open packet will take on the wire beyond its own bytes, with the header of one more bunch. */
    private static final int SLACK_BYTES = SendPlan.DATAGRAM_BYTES - Packets.MAX_BYTES + 5;

    private static final long BURST_NS = 100_000_000;
    private static final long MAX_PASS_NS = 250_000_000;

    private final long tickNs;
    private double bytes;
    /** Each datagram counts as a full one here, since it costs the gateway much the same. */
    private int passBytes;

    private long refilledNs;

    public Budget(ReplicationSettings settings, long nowNs) {
        tickNs = settings.tickNs();
        refilledNs = nowNs - tickNs;
    }

    /** Starts a pass, and returns the seconds since the last. */
    double refill(SendPlan plan, long nowNs) {
        passBytes = plan.passBytes() - SLACK_BYTES;
        double rate = plan.bytesPerSecond() / 1e9;
        long sinceNs = nowNs - refilledNs;
        // A narrow path would only queue what had been saved up. But a late pass must get what the path has carried
        // since the
        // last, or less would arrive than the limit allows, and the limit would follow that down.
        long burstNs = Math.max(
                plan.isPathNarrow() ? tickNs * 3 / 2 : Math.max(BURST_NS, 2 * tickNs), Math.min(MAX_PASS_NS, sinceNs));
        bytes = Math.min(bytes + rate * sinceNs, rate * burstNs);
        refilledNs = nowNs;
        return sinceNs / 1e9;
    }

    public void spend(int wireBytes) {
        bytes -= wireBytes;
        passBytes -= SendPlan.DATAGRAM_BYTES;
    }

    /** What this pass may still send. */
    int available() {
        return Math.min(passBytes, (int) bytes);
    }

    /** The same, less the packet that is open. */
    int room(PacketWriter out) {
        return available() - out.openBytes();
    }

    /** Whether so many more bytes would take a datagram past the pass's limit. */
    boolean wouldPassLimit(PacketWriter out, int moreBytes) {
        return out.wouldOverflow(moreBytes) && passBytes < SendPlan.DATAGRAM_BYTES + moreBytes;
    }

    /** What is left if the pass's own limit is set aside. */
    int tokens(PacketWriter out) {
        return (int) bytes - out.openBytes();
    }
}
