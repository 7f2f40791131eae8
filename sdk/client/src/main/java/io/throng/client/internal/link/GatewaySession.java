package io.throng.client.internal.link;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;
import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.internal.messages.Messages;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.state.StateBunches;

/**
 * The part of a connection that starts again with each gateway. It owns the packet link, and routes each incoming
 * bunch.
 */
final class GatewaySession implements PacketLink.Peer {
    @Hot
    final PacketLink packets;

    @Hot({RECEIVING, SENDING})
    final TickEventsReader events;

    final EarlyCalls early;

    /** Whether this gateway has sent every actor. */
    boolean hasRoster;

    private final ClientLink link;
    private final LinkListener listener;
    private final SealedDatagrams datagrams;

    GatewaySession(
            ClientLink link,
            LinkListener listener,
            SealedDatagrams datagrams,
            byte[] outgoing,
            Counters counters,
            long nowNs) {
        this.link = link;
        this.listener = listener;
        this.datagrams = datagrams;
        packets = new PacketLink(this, outgoing, counters, nowNs);
        early = new EarlyCalls(listener, link::onMoveDeadline, counters);
        events = new TickEventsReader(link, listener, early);
    }

    /** A gateway forwards nothing to the engine for a client that it has not welcomed. */
    boolean isWelcomed() {
        return events.world() != null;
    }

    @Override
    public void transmit(byte[] packet, int length) {
        datagrams.send(packet, length);
    }

    @Override
    public boolean isClient() {
        return true;
    }

    @Override
    public void onReliable(BitReader bunch) {
        if (link.isOpen()) {
            events.onBunch(bunch);
        }
    }

    @Override
    public void onBulk(BitReader bunch) {
        int kind = bunch.readInt(8);
        if (!link.isOpen() || kind >= Messages.FIRST_SKIPPED_UNNUMBERED) {
            return;
        }
        if (kind == Messages.CHUNK) {
            link.transfers().onChunk(bunch);
        } else if (kind == Events.CODEBOOK && isWelcomed()) {
            listener.onCodebook(packets.newestTick(), bunch);
        } else if (kind == Events.KEYFRAME && isWelcomed()) {
            int tick = bunch.readVarint(Integer.MAX_VALUE, "a tick");
            if (!listener.onState(
                    Level.BACKGROUND, tick, new BitReader().wrap(bunch.readBytes(bunch.remainingBits() / 8)))) {
                throw new MalformedException("the bulk stream has a page that cannot be used");
            }
        } else {
            throw new MalformedException("the bulk stream has a bunch of kind " + kind + ", which it cannot have now");
        }
    }

    @Override
    public int maxBunchBytes() {
        return Packets.MAX_EVENT_BYTES;
    }

    @Override
    public boolean onUnreliable(int kind, int tick, BitReader bunch) {
        if (kind == StateBunches.CALL && link.isOpen()) {
            // Until a later session's welcome arrives, the client may have the types of an earlier build of the game.
            if (isWelcomed() || link.moves() == 0) {
                early.onBunch(bunch);
            }
            return true;
        }
        if (kind == StateBunches.ADDRESS) {
            datagrams.onChallenge(bunch);
            return true;
        }
        if (kind == StateBunches.MOVE) {
            datagrams.onAskedToMove(link.nowNs());
            return true;
        }
        Level level = StateBunches.level(kind);
        if (level == null && link.isOpen()) {
            throw new MalformedException("a gateway may not send a bunch of kind " + kind);
        }
        return link.isOpen() && level != null && isWelcomed() && listener.onState(level, tick, bunch);
    }

    @Override
    public void onDelivered(long receipt) {
        link.writes().onDelivered(receipt);
    }

    @Override
    public void onClose(DisconnectReason reason, String detail) {
        link.onClose(reason, detail);
    }
}
