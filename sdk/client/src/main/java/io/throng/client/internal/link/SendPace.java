package io.throng.client.internal.link;

import io.throng.protocol.internal.packet.Packets;

/** Slows a client's sending to the pace of an overloaded gateway, where faster input would only wait in a queue. */
final class SendPace {
    /** However slow the pace, the client may send this often, which keeps the link alive. */
    private static final long MAX_INTERVAL_NS = 500_000_000;

    private static final long MAX_EXCUSED_NS = 4_000_000_000L;

    private long nextNs;

    SendPace(long nowNs) {
        nextNs = nowNs;
    }

    /**
     * How much longer than usual an overloaded gateway may be silent. If its clients took it for dead, their handshakes
     * would add to its load.
     */
    static long excusedSilenceNs(int pace, long tickNs) {
        return Math.min(MAX_EXCUSED_NS, 2 * tickNs * (pace - Packets.FULL_PACE) / Packets.FULL_PACE);
    }

    /** The earliest time for the next datagram, if the pace stays as it is. */
    long nextNs(int pace, long nowNs) {
        return pace == Packets.FULL_PACE ? nowNs : nextNs;
    }

    boolean allows(int pace, long nowNs) {
        return pace == Packets.FULL_PACE || nowNs - nextNs >= 0;
    }

    /**
     * A game sends only when it polls, so a send may be late. The next interval is shortened by that lateness, up to a
     * tick.
     */
    void onSent(int pace, long tickNs, long nowNs) {
        long lateNs = Math.max(0, Math.min(tickNs, nowNs - nextNs));
        nextNs = nowNs - lateNs + Math.min(MAX_INTERVAL_NS, tickNs * pace / Packets.FULL_PACE);
    }
}
