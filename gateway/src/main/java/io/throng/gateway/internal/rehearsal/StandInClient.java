package io.throng.gateway.internal.rehearsal;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.counters.Counters;
import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.ClientHandshake;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;

/** A client that connects, acknowledges everything and sends noise. */
final class StandInClient implements PacketLink.Peer {
    private static final byte[] NOISE = new byte[24];

    private final ClientHandshake handshake;
    private final ByteSink toGateway;
    private final Counters counters = new Counters();
    private final byte[] scratch = new byte[Datagrams.MAX_BYTES];
    private final PacketLink link;
    private boolean hasState;

    StandInClient(ClientHandshake handshake, long nowNs, ByteSink toGateway) {
        this.handshake = handshake;
        this.toGateway = toGateway;
        link = new PacketLink(this, new byte[Packets.MAX_BYTES], counters, nowNs);
    }

    boolean hasState() {
        return hasState;
    }

    void tick(int tick, long nowNs) {
        if (handshake.seal() == null) {
            byte[] request = handshake.poll(nowNs);
            if (request != null) {
                toGateway.accept(request, 0, request.length);
            }
            return;
        }
        PacketWriter out = link.begin(tick, nowNs);
        if (hasState) {
            out.writeUnreliable(StateBunches.WRITE, NOISE, NOISE.length, tick);
            if (tick % 16 == 0) {
                link.reliable().addKind(Events.MESSAGE, NOISE, 0, NOISE.length);
            }
        }
        out.open();
        out.writeReliable(Packets.MAX_BYTES);
        out.flush();
    }

    void onDatagram(byte[] datagram, int length, long nowNs) {
        Seal seal = handshake.seal();
        if (seal == null) {
            handshake.handle(datagram, length);
            return;
        }
        int packetLength = seal.open(datagram, length, scratch, counters);
        if (packetLength >= 0) {
            link.receive(scratch, packetLength, nowNs);
        }
    }

    void close() {
        if (handshake.seal() != null) {
            link.close(DisconnectReason.CLOSED, "");
        }
    }

    @Override
    public void transmit(byte[] packet, int length) {
        toGateway.accept(scratch, 0, requireNonNull(handshake.seal()).seal(packet, length, scratch));
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        hasState = true;
        return true;
    }

    @Override
    public boolean isClient() {
        return true;
    }

    @Override
    public void onReliable(BitReader bunch) {}

    @Override
    public void onBulk(BitReader bunch) {}

    @Override
    public void onDelivered(long receipt) {}

    @Override
    public void onClose(DisconnectReason reason, String detail) {}
}
