package io.throng.client.internal.runtime;

import io.throng.client.LinkStats;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.ReplicaStats;
import io.throng.model.Level;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import org.jspecify.annotations.Nullable;

/** Turns a link's running totals into figures for each second, and tells the clock when the link is lossy. */
final class LinkMeter {
    private static final long SECOND_NS = 1_000_000_000L;
    private static final int HEADER_BYTES = Seal.GATEWAY_OVERHEAD_BYTES + Datagrams.IP_UDP_BYTES;

    /** One packet lost in a quiet second must not count as heavy loss. */
    private static final int MIN_PACKETS = 30;

    // A link counts as lossy from when its mean loss passes the first of these, until it falls under the second.
    private static final double LOSSY = 0.01;
    private static final double CLEAN = 0.003;

    private record Totals(
            long atNs,
            int moves,
            PacketLink.Totals packets,
            long foreground,
            long midground,
            long background,
            long events) {}

    private @Nullable Totals last;
    private double meanLoss;
    private boolean isLossy;
    private LinkStats stats = new LinkStats(0, 0, 0, 0, 0, 0, 0);

    LinkStats stats() {
        return stats;
    }

    void advance(ClientLink link, ReplicaStats replica, long nowNs) {
        Totals before = last;
        if (before != null && nowNs - before.atNs < SECOND_NS) {
            return;
        }
        var now = new Totals(
                nowNs,
                link.moves(),
                link.totals(),
                replica.bytes(Level.FOREGROUND),
                replica.bytes(Level.MIDGROUND),
                replica.bytes(Level.BACKGROUND),
                replica.eventBytes());
        last = now;
        // The totals start again with each gateway.
        if (before != null && before.moves == now.moves) {
            double kbpsPerByte = 8e6 / (nowNs - before.atNs);
            long arrived = now.packets.arrived() - before.packets.arrived();
            long sent = now.packets.sentByPeer() - before.packets.sentByPeer();
            // A packet that is merely late counts against the next second's loss, so that reordering cancels out.
            meanLoss += ((double) (sent - arrived) / Math.max(sent, MIN_PACKETS) - meanLoss) / 4;
            isLossy = meanLoss > (isLossy ? CLEAN : LOSSY);
            link.clock().setLossMargin(isLossy ? link.tickNs() : 0);
            stats = new LinkStats(
                    now.packets.roundTripNs() / 1e6,
                    sent == 0 ? (arrived == 0 ? 1 : 0) : Math.max(0, 1 - (double) arrived / sent),
                    kbpsPerByte * (now.foreground - before.foreground),
                    kbpsPerByte * (now.midground - before.midground),
                    kbpsPerByte * (now.background - before.background),
                    kbpsPerByte * (now.events - before.events),
                    kbpsPerByte * (now.packets.bytes() - before.packets.bytes() + arrived * HEADER_BYTES));
        }
    }
}
