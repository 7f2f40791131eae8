package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.protocol.internal.packet.PacketLink;

/**
 * Running totals of the packets and events that have reached a full bot.
 *
 * @param packets the session that {@code totals} belongs to, which changes with the gateway
 * @param eventBytes counted as they arrive. A replica counts a tick's events only once the last is there, which for large strings can be
 *     long after the first.
 */
record Reception(PacketLink packets, PacketLink.Totals totals, int overtaken, long eventBytes) {
    static Reception of(ClientRuntime client) {
        ClientLink link = client.link();
        return new Reception(
                link.packets(),
                link.totals(),
                link.packetsOvertaken(),
                requireNonNull(client.replica()).stats().eventBytes() + link.heldEventBytes());
    }

    /** Adds what has come since {@code before} to the meter. */
    void addSince(Reception before, Meter meter) {
        meter.eventBytes += eventBytes - before.eventBytes;
        if (packets.equals(before.packets)) {
            meter.packetsSent += totals.sentByPeer() - before.totals.sentByPeer();
            meter.packetsOnTime += totals.arrived() - before.totals.arrived() - (overtaken - before.overtaken);
        }
    }
}
