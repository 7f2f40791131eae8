package io.throng.gateway.internal.session;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.view.Scene;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.admission.Ticket;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;

/**
 * Reads a client's packets within its {@link InputLimits}, and forwards their messages to the engine. This class extends the session
 * instead of pointing to it, which saves a cache miss on each packet.
 */
final class ReceivingSession extends Session implements ByteSink {
    @Hot(RECEIVING)
    private InputLimits limits;

    private long nowNs;

    ReceivingSession(int id, int seat, Ticket ticket, ClientTransport transport, SessionContext context, long nowNs) {
        super(id, seat, ticket, transport, context, nowNs);
        limits = new InputLimits(0, nowNs);
    }

    @Override
    void admit(int connection, Scene scene, long nowNs) {
        limits = new InputLimits(scene.mirror().description().settings().budgetKbps(), nowNs);
        super.admit(connection, scene, nowNs);
    }

    @Override
    public void onStreamPacket(byte[] packet, long nowNs) {
        if (PacketLink.isWellFramed(packet, packet.length)) {
            if (limits.takeDatagram(packet.length, context.counters, nowNs)) {
                onPacket(packet, packet.length, nowNs);
            }
            endIfFlooding();
        } else if (!isClosed()) {
            context.counters.add(GatewayCounter.SESSIONS_BROKE_PROTOCOL);
            close(DisconnectReason.PROTOCOL_ERROR, "a packet is badly framed");
        }
    }

    @Override
    void onDatagram(byte[] datagram, int length, Endpoint from, long nowNs) {
        if (udp == null || isClosed()) {
            context.counters.add(GatewayCounter.DATAGRAMS_WITHOUT_SESSION);
            return;
        }
        boolean isOtherAddress = !udp.isAt(from);
        if (isOtherAddress && !udp.takeFromOtherAddress(nowNs)) {
            context.counters.add(GatewayCounter.DATAGRAMS_OVER_RATE);
            return;
        }
        int packetLength = isOtherAddress || limits.takeDatagram(length, context.counters, nowNs)
                ? udp.open(datagram, length)
                : -1;
        if (packetLength >= 0) {
            if (isOtherAddress) {
                challenge(udp, from, length, nowNs);
            }
            if (packetLength == 0) {
                liveness.onKeepAlive(context.awakeNs);
            } else {
                onPacket(context.incoming, packetLength, nowNs);
            }
        }
        endIfFlooding();
    }

    @Override
    public void onReliable(BitReader bunch) {
        if (isClosed()) {
            return;
        }
        int kind = bunch.readInt(8);
        if (kind >= Events.FIRST_SKIPPED) {
            return;
        }
        if (kind == Events.INTRODUCTION) {
            onIntroduction(bunch);
            return;
        }
        if (kind != Events.MESSAGE || connectionId() == 0) {
            throw new MalformedException("a client may send only messages, and only once it is admitted");
        }
        bunch.drainTo(this);
    }

    @Override
    public void onBulk(BitReader bunch) {
        if (connectionId() == 0) {
            throw new MalformedException("a client may send chunks only once it is admitted");
        }
        if (!isClosed()) {
            bunch.drainTo(this);
        }
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        if (kind == StateBunches.ADDRESS && udp != null) {
            if (udp.onAnswer(bunch.readLong())) {
                context.counters.add(GatewayCounter.ADDRESS_CHANGES);
                link.onNewPath(nowNs);
            }
            return true;
        }
        if (kind != StateBunches.WRITE) {
            throw new MalformedException("a client may not send a bunch of kind " + kind);
        }
        if (view() == null || bunch.remainingBits() > Packets.MAX_BUNCH_BYTES * 8) {
            return false;
        }
        bunch.drainTo(this);
        return true;
    }

    /** Forwards a message to the engine. */
    @Override
    public void accept(byte[] message, int offset, int length) {
        if (limits.takeMessage(nowNs) && !isOutdated) {
            context.uplink.input(connectionId(), message, offset, length);
        }
    }

    private void endIfFlooding() {
        if (limits.isFlooding() && !isClosed()) {
            context.counters.add(GatewayCounter.SESSIONS_FLOODED);
            close(
                    DisconnectReason.RATE_LIMITED,
                    "this client sent far more datagrams, bytes or messages a second than it may");
        }
    }

    private void onPacket(byte[] packet, int length, long timeNs) {
        nowNs = timeNs;
        if (isClosed()) {
            return;
        }
        liveness.onPacket(context.awakeNs);
        if (!isConfirmed()) {
            confirm();
        }
        try {
            link.receive(packet, length, nowNs);
        } catch (MalformedException e) {
            context.counters.add(GatewayCounter.SESSIONS_BROKE_PROTOCOL);
            close(DisconnectReason.PROTOCOL_ERROR, String.valueOf(e.getMessage()));
        }
    }
}
