package io.throng.client.internal.link;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.client.Disconnect;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/** A client's datagrams: finding a gateway, the seal around each packet, and the proof of a new address. */
final class SealedDatagrams {
    /** A gateway sends at least every 750 ms. */
    private static final long SILENCE_NS = 1_100_000_000;

    private static final byte[] NOTHING = {};

    private final Dialer dialer;
    private final Dialer.Sink sink;
    private final ClientLink.Buffers buffers;
    private final Counters counters;

    @Hot
    private @Nullable Seal seal;

    private byte @Nullable [] challenge;
    private int gateway = -1;
    private int refusalsAfterWaiting;
    private boolean isDialling;
    private long askedToMoveNs;

    SealedDatagrams(Dialer dialer, Dialer.Sink sink, ClientLink.Buffers buffers, Counters counters, long nowNs) {
        this.dialer = dialer;
        this.sink = sink;
        this.buffers = buffers;
        this.counters = counters;
        askedToMoveNs = nowNs - SILENCE_NS;
    }

    boolean isAccepted() {
        return seal != null;
    }

    boolean isDialling() {
        return isDialling;
    }

    int gateway() {
        return gateway;
    }

    /** Looks for a gateway while there is none, or this one is silent or has asked. Until another accepts, this one is kept. */
    void dial(long silentNs, boolean holdsWorld, long nowNs) {
        boolean wasDialling = isDialling;
        isDialling = seal == null || silentNs > SILENCE_NS || nowNs - askedToMoveNs < SILENCE_NS;
        if (isDialling && !wasDialling) {
            dialer.start(gateway, holdsWorld, nowNs);
        }
        if (isDialling) {
            dialer.poll(sink, nowNs);
        } else if (wasDialling) {
            dialer.stop();
        }
    }

    void onAskedToMove(long nowNs) {
        askedToMoveNs = nowNs;
    }

    /**
     * The gateway took the client, kept it waiting, and has then filled up. Returns true if the client will look for another, which it
     * does until that has happened once for each gateway in its token.
     */
    boolean onRefusedAfterWaiting() {
        if (++refusalsAfterWaiting >= dialer.gateways()) {
            return false;
        }
        setGateway(null, gateway);
        return true;
    }

    /** Returns true if a gateway has just accepted the client, and so takes the place of any other. */
    boolean onHandshake(byte[] datagram, int length, long nowNs) {
        if (!dialer.handle(datagram, length, nowNs) && seal == null) {
            counters.add(ProtocolCounter.DATAGRAMS_MALFORMED);
        }
        Seal accepted = dialer.seal();
        if (accepted != null) {
            setGateway(accepted, dialer.chosen());
            isDialling = false;
            askedToMoveNs = nowNs - SILENCE_NS;
            dialer.stop();
        }
        return accepted != null;
    }

    /** Why a client that has never had a gateway gets none, if every one has refused or it is out of time. */
    @Nullable
    Disconnect refusal(boolean isOutOfTime) {
        DisconnectReason reason = seal == null && (isOutOfTime || dialer.isRefusedByAll()) ? dialer.refusal() : null;
        return reason == null ? null : new Disconnect(reason, Reasons.ofRefusal(reason));
    }

    /** Opens a datagram into the incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        return seal == null ? -1 : seal.open(datagram, length, buffers.incoming, counters);
    }

    /** Any thread. It seals an empty packet, and so touches nothing that the game's thread may be in the middle of. */
    synchronized void sendKeepAlive() {
        if (seal != null) {
            byte[] datagram = new byte[Seal.MAX_OVERHEAD_BYTES];
            sink.send(gateway, datagram, seal.seal(NOTHING, 0, datagram));
        }
    }

    synchronized void send(byte[] packet, int length) {
        sink.send(gateway, buffers.datagram, requireNonNull(seal).seal(packet, length, buffers.datagram));
    }

    void onChallenge(BitReader bunch) {
        challenge = bunch.readBytes(Long.BYTES);
    }

    void answerChallenge(PacketWriter out) {
        if (challenge != null) {
            out.writeUnreliable(StateBunches.ADDRESS, challenge, challenge.length, PacketWriter.NO_RECEIPT);
            challenge = null;
        }
    }

    private synchronized void setGateway(@Nullable Seal keys, int index) {
        seal = keys;
        gateway = index;
        challenge = null;
    }
}
