package io.throng.client.internal.link;

import static java.util.Objects.requireNonNull;

import io.throng.client.Disconnect;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.seal.ClientHandshake;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/** A client's datagrams: the handshake, then the seal around each packet, and the proof of a new address. */
final class Envelopes {
    private static final long REROUTE_NS = 1_500_000_000;

    private final ClientHandshake handshake;
    private final ClientLink.Sender sender;
    private final ClientLink.Buffers buffers;
    private final Counters counters;
    private @Nullable Seal seal;
    private byte @Nullable [] challenge;
    private long reroutedNs;

    Envelopes(
            ClientHandshake handshake,
            ClientLink.Sender sender,
            ClientLink.Buffers buffers,
            Counters counters,
            long nowNs) {
        this.handshake = handshake;
        this.sender = sender;
        this.buffers = buffers;
        this.counters = counters;
        reroutedNs = nowNs;
    }

    boolean isAccepted() {
        return seal != null;
    }

    void sendHandshake(long nowNs) {
        byte[] request = handshake.poll(nowNs);
        if (request != null) {
            sender.send(request, request.length);
        }
    }

    /** Returns the gateway's refusal, if this is one. */
    @Nullable
    Disconnect onHandshake(byte[] datagram, int length) {
        if (!handshake.handle(datagram, length)) {
            counters.add(Counter.DATAGRAMS_MALFORMED);
        }
        seal = handshake.seal();
        DisconnectReason refusal = handshake.refusal();
        return refusal == null ? null : new Disconnect(refusal, Reasons.ofRefusal(refusal));
    }

    /** Opens a datagram into the incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        return length > 0 && datagram[0] == Datagrams.SEALED
                ? requireNonNull(seal).open(datagram, length, buffers.incoming, counters)
                : -1;
    }

    void send(byte[] packet, int length) {
        sender.send(buffers.datagram, requireNonNull(seal).seal(packet, length, buffers.datagram));
    }

    void onChallenge(BitReader bunch) {
        challenge = bunch.readBytes(Long.BYTES);
    }

    /** Answers a challenge. After a silence it looks for another way out, since this machine may have changed networks. */
    void keepPath(PacketWriter out, long silentNs, long nowNs) {
        if (challenge != null) {
            out.writeUnreliable(StateBunches.ADDRESS, challenge, challenge.length, PacketWriter.NO_RECEIPT);
            challenge = null;
        } else if (silentNs > REROUTE_NS && nowNs - reroutedNs > REROUTE_NS) {
            reroutedNs = nowNs;
            sender.reroute();
        }
    }

    long prefetch() {
        return seal == null ? 0 : seal.prefetch();
    }
}
