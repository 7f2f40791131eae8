package io.throng.gateway.internal.session;

import io.throng.gateway.internal.packing.Budget;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.ByteSink;
import io.throng.model.internal.bits.MalformedException;
import io.throng.model.internal.counters.Counter;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * One client at this gateway. It is accepted by the handshake, confirmed by its first sealed datagram, and admitted by
 * the engine. Only a confirmed session is mentioned to the engine, so a replayed handshake achieves nothing.
 */
public final class Session implements PacketLink.Peer, ByteSink {
    final String attempt;
    final byte[] acceptance;

    private final int id;
    private final Identity player;
    private final InetSocketAddress address;
    private final Seal seal;
    private final Wire wire;
    private final PacketLink link;

    private boolean isConfirmed;
    private boolean isClosed;
    private int connectionId;
    private @Nullable Budget budget;
    private @Nullable View view;

    Session(int id, GatewayHandshake.Request request, InetSocketAddress address, Wire wire, long nowNs) {
        this.id = id;
        this.address = address;
        this.wire = wire;
        attempt = request.attempt();
        player = request.player();
        GatewayHandshake.Acceptance accepted = request.accept(id);
        seal = accepted.seal();
        acceptance = accepted.answer();
        link = new PacketLink(this, wire.outgoing, wire.counters, nowNs);
    }

    public int id() {
        return id;
    }

    /** 0 until it is admitted. */
    public int connectionId() {
        return connectionId;
    }

    /** Null until it is admitted, and after it closes. */
    public @Nullable View view() {
        return view;
    }

    public boolean isClosed() {
        return isClosed;
    }

    /** Asks the engine to admit this client, if it is waiting for that. */
    public void requestAdmission() {
        if (isConfirmed && !isClosed && connectionId == 0) {
            wire.uplink.connect(id, player);
        }
    }

    /** Reads what serving this client needs. See {@link Prefetch}. */
    public long prefetch() {
        return link.prefetch()
                + seal.prefetch()
                + address.getAddress().hashCode()
                + (view == null ? 0 : view.prefetch());
    }

    /** Gives the client its part of a step, which may be left for a later one to pack. */
    public void onStep() {
        if (view != null) {
            link.applyAcks();
            view.onStep();
            if (view.isOverflowing()) {
                wire.counters.add(Counter.SESSIONS_OVERFLOWED);
                close(DisconnectReason.OVERFLOW, "events piled up faster than this client took them");
            }
        }
    }

    /** Sends what is due, and ends the session if its client has gone quiet. */
    public void send(int tick, long nowNs) {
        if (!isClosed && link.isSilent(nowNs)) {
            wire.counters.add(Counter.SESSIONS_TIMED_OUT);
            close(DisconnectReason.TIMED_OUT, "the gateway heard nothing from this client");
        }
        if (isClosed || !isConfirmed) {
            return;
        }
        PacketWriter out = link.begin(tick, nowNs);
        if (view != null) {
            view.pack(out, nowNs);
        }
        if (link.owesPacket(0, nowNs)) {
            out.open();
        }
        out.flush();
    }

    public void close(DisconnectReason reason, String detail) {
        if (!isClosed && isConfirmed) {
            link.close(reason, detail);
        }
        onClose(reason, detail);
    }

    @Override
    public void transmit(byte[] packet, int length) {
        int sealed = seal.seal(packet, length, wire.nextDatagram());
        wire.send(sealed, address);
        if (budget != null) {
            budget.spend(sealed + Datagrams.IP_UDP_BYTES);
        }
    }

    @Override
    public void onReliable(BitReader bunch) {
        if (isClosed) {
            return;
        }
        if (bunch.readInt(8) != Events.MESSAGE || connectionId == 0) {
            throw new MalformedException("a client may send only messages, and only once it is admitted");
        }
        bunch.drainTo(this);
    }

    @Override
    public void onBulk(BitReader bunch) {
        if (connectionId == 0) {
            throw new MalformedException("a client may send chunks only once it is admitted");
        }
        if (!isClosed) {
            bunch.drainTo(this);
        }
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        if (kind != StateBunches.WRITE || view == null || bunch.remainingBits() > Packets.MAX_BUNCH_BYTES * 8) {
            return false;
        }
        bunch.drainTo(this);
        return true;
    }

    /** Forwards a message to the engine. */
    @Override
    public void accept(byte[] message, int offset, int length) {
        wire.uplink.input(connectionId, message, offset, length);
    }

    @Override
    public void onDelivered(long receipt) {
        if (view != null) {
            view.onDelivered(receipt);
        }
    }

    @Override
    public void onClose(DisconnectReason reason, String detail) {
        if (!isClosed && isConfirmed) {
            wire.uplink.disconnect(id);
        }
        isClosed = true;
        view = null;
    }

    long prefetchReceive() {
        return link.prefetchReceive() + seal.prefetch();
    }

    void admit(int connection, Scene scene, long nowNs) {
        connectionId = connection;
        budget = new Budget(scene.mirror().description().settings(), nowNs);
        view = new View(scene, connection, link, budget, wire.counters);
    }

    void onDatagram(byte[] datagram, int length, long nowNs) {
        int packetLength = seal.open(datagram, length, wire.incoming, wire.counters);
        if (packetLength < 0 || isClosed) {
            return;
        }
        if (!isConfirmed) {
            isConfirmed = true;
            requestAdmission();
        }
        try {
            link.receive(wire.incoming, packetLength, nowNs);
        } catch (MalformedException e) {
            wire.counters.add(Counter.SESSIONS_BROKE_PROTOCOL);
            close(DisconnectReason.PROTOCOL_ERROR, String.valueOf(e.getMessage()));
        }
    }
}
