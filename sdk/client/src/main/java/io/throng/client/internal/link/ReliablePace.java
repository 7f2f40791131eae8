package io.throng.client.internal.link;

import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;

/** Spreads a client's reliable stream out, so that a full outbox neither floods its path nor passes the gateway's limits. */
final class ReliablePace {
    private static final int BYTES_PER_SECOND = 200_000;
    private static final int BURST_BYTES = 8 * Packets.MAX_BYTES;
    /**
     * Each write costs at least a full packet of credit. Otherwise a game that flushes after every small call would
     * send a datagram for each.
     */
    private static final int LEAST_COST_BYTES = Packets.MAX_BYTES;

    private double creditBytes = BURST_BYTES;
    private long creditedNs;

    ReliablePace(long nowNs) {
        creditedNs = nowNs;
    }

    boolean isReady(PacketLink link, long nowNs) {
        if (!link.reliable().isReady()) {
            return false;
        }
        int rate = Math.min(BYTES_PER_SECOND, link.pathBytesPerSecond(nowNs));
        creditBytes = Math.min(BURST_BYTES, creditBytes + rate * ((nowNs - creditedNs) / 1e9));
        creditedNs = nowNs;
        return creditBytes > 0;
    }

    void write(PacketWriter out, PacketLink link, long nowNs) {
        if (isReady(link, nowNs)) {
            int written = out.writeReliable(Math.max(LEAST_COST_BYTES, (int) creditBytes));
            creditBytes -=
                    link.pathBytesPerSecond(nowNs) < BYTES_PER_SECOND ? written : Math.max(LEAST_COST_BYTES, written);
        }
    }
}
