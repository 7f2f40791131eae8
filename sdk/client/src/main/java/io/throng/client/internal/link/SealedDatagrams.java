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

/**
 * Handles a client's datagrams: finds a gateway, seals and opens packets, and answers the challenge that proves a new
 * address.
 */
final class SealedDatagrams {
    /** After this much silence the client looks for another gateway. A working gateway sends at least every 750 ms. */
    private static final long SILENCE_NS = 1_100_000_000;

    private static final long HOLD_PERIOD_NS = 2_000_000_000L;

    private static final byte[] NOTHING = {};

    private final Dialer dialer;
    private final Dialer.Sink sink;
    private final ClientLink.Buffers buffers;
    private final Counters counters;

    @Hot
    private @Nullable Seal seal;

    /** The keys for the last gateway that welcomed the client, while it waits for another's welcome. */
    private @Nullable Seal former;

    private int formerGateway;
    private long heldNs;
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

    /**
     * Looks for a gateway if the client has none, or its gateway is silent or has asked it to move. The client keeps
     * its present gateway until another accepts it.
     */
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
     * The gateway accepted the client, kept it waiting, and then filled up. Returns true if the client will look for
     * another gateway. It gives up after as many such refusals as its token has gateways.
     */
    boolean onRefusedAfterWaiting() {
        if (++refusalsAfterWaiting >= dialer.gateways()) {
            return false;
        }
        setGateway(null, gateway);
        return true;
    }

    /**
     * Keeps the client's former session alive until its new gateway has welcomed it. The engine knows only the former gateway until
     * then, and would end the connection if that gave the client up.
     */
    void holdFormer(boolean isWelcomed, long nowNs) {
        if (former != null && isWelcomed) {
            setFormer(null);
        }
        if (former != null && nowNs - heldNs >= HOLD_PERIOD_NS) {
            heldNs = nowNs;
            sendEmpty(former, formerGateway);
        }
    }

    /** Returns true if a gateway has just accepted the client. That gateway replaces any earlier one. */
    boolean onHandshake(byte[] datagram, int length, boolean isWelcomed, long nowNs) {
        if (!dialer.handle(datagram, length, nowNs) && seal == null) {
            counters.add(ProtocolCounter.DATAGRAMS_MALFORMED);
        }
        Seal accepted = dialer.seal();
        if (accepted != null) {
            if (isWelcomed) {
                setFormer(seal);
                heldNs = nowNs;
            }
            setGateway(accepted, dialer.chosen());
            isDialling = false;
            askedToMoveNs = nowNs - SILENCE_NS;
            dialer.stop();
        }
        return accepted != null;
    }

    /** The refusal to report for a client that has no gateway, once all have refused or time is up. Otherwise null. */
    @Nullable
    Disconnect refusal(boolean isOutOfTime) {
        DisconnectReason reason = seal == null && (isOutOfTime || dialer.isRefusedByAll()) ? dialer.refusal() : null;
        return reason == null ? null : new Disconnect(reason, Reasons.ofRefusal(reason));
    }

    /** Opens a datagram into the incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        return seal == null ? -1 : seal.open(datagram, length, buffers.incoming, counters);
    }

    /**
     * Any thread may call this. It seals an empty packet in its own buffer, so it touches nothing that the game's
     * thread is using.
     */
    synchronized void sendKeepAlive() {
        if (seal != null) {
            sendEmpty(seal, gateway);
        }
        if (former != null) {
            sendEmpty(former, formerGateway);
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

    private synchronized void sendEmpty(Seal keys, int to) {
        byte[] datagram = new byte[Seal.MAX_OVERHEAD_BYTES];
        sink.send(to, datagram, keys.seal(NOTHING, 0, datagram));
    }

    private synchronized void setFormer(@Nullable Seal keys) {
        former = keys;
        formerGateway = gateway;
    }

    private synchronized void setGateway(@Nullable Seal keys, int index) {
        seal = keys;
        gateway = index;
        challenge = null;
    }
}
