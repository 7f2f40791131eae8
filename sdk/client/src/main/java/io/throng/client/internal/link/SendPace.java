package io.throng.client.internal.link;

import io.throng.protocol.internal.packet.Packets;

/** Holds a client's datagrams to the pace of a gateway that is short of time, which would only queue any more. */
final class SendPace {
    /** A link is kept alive at least this often. */
    private static final long MAX_INTERVAL_NS = 500_000_000;

    private static final long MAX_EXCUSED_NS = 4_000_000_000L;

    private long nextNs;

    SendPace(long nowNs) {
        nextNs = nowNs;
    }

    /** How much longer a slow gateway may be silent. Clients that took it for dead would add their handshakes to its load. */
    static long excusedSilenceNs(int pace, long tickNs) {
        return Math.min(MAX_EXCUSED_NS, 2 * tickNs * (pace - Packets.FULL_PACE) / Packets.FULL_PACE);
    }

    /** The earliest that it allows the next datagram, if the pace stays as it is. */
    long nextNs(int pace, long nowNs) {
        return pace == Packets.FULL_PACE ? nowNs : nextNs;
    }

    boolean allows(int pace, long nowNs) {
        return pace == Packets.FULL_PACE || nowNs - nextNs >= 0;
    }

    /** A game sends only when it polls, so up to a tick of lateness is made up for on the next turn. */
    void onSent(int pace, long tickNs, long nowNs) {
        long lateNs = Math.max(0, Math.min(tickNs, nowNs - nextNs));
        nextNs = nowNs - lateNs + Math.min(MAX_INTERVAL_NS, tickNs * pace / Packets.FULL_PACE);
    }
}
