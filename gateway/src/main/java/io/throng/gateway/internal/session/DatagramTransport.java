package io.throng.gateway.internal.session;

import io.throng.base.internal.limits.TokenBucket;
import io.throng.base.internal.memory.Hot;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/** A client's datagrams: what its handshake agreed, and where it is now. */
final class DatagramTransport implements ClientTransport {
    private static final int STRANGERS_PER_SECOND = 100;
    private static final int IPV6_EXTRA_BYTES = 20;

    final String fingerprint;
    final byte[] acceptance;

    @Hot
    private final Seal seal;

    private final SessionContext context;

    @Hot
    private Endpoint address;

    private int headerBytes;
    private @Nullable TokenBucket strangers;
    private @Nullable AddressProof proof;
    private boolean isProofsDatagram;

    DatagramTransport(int sessionId, GatewayHandshake.Request request, Endpoint address, SessionContext context) {
        this.address = address.copy();
        this.context = context;
        headerBytes = headerBytes(address);
        fingerprint = request.fingerprint();
        GatewayHandshake.Acceptance accepted = request.accept(sessionId, context.cipher);
        seal = accepted.seal();
        acceptance = accepted.answer();
    }

    @Override
    public int send(byte[] packet, int length) {
        int sealed = seal.seal(packet, length, context.datagram);
        context.send(context.datagram, sealed, address);
        return sealed + headerBytes;
    }

    @Override
    public boolean isLossless() {
        return context.isLossless(address);
    }

    boolean isAt(Endpoint from) {
        return address.isSame(from);
    }

    /** Other addresses have an allowance apart, so that nobody who learns a session's id can use up its client's. */
    boolean takeStranger(long nowNs) {
        if (strangers == null) {
            strangers = new TokenBucket(STRANGERS_PER_SECOND, STRANGERS_PER_SECOND, nowNs);
        }
        return strangers.take(1, nowNs);
    }

    /** Opens a datagram into the wire's incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        isProofsDatagram = false;
        return seal.open(datagram, length, context.incoming, context.counters);
    }

    /** The datagram just opened came from another address, which is challenged if that is due. */
    void onStranger(Endpoint from, int length, PacketLink link, long nowNs) {
        if (proof == null || !proof.address.isSame(from)) {
            proof = new AddressProof(from.copy(), context.random.nextLong(), nowNs);
        }
        isProofsDatagram = true;
        if (proof.onDatagram(length, nowNs)) {
            Endpoint proven = address;
            address = proof.address;
            link.sendAlone(StateBunches.ADDRESS, proof.challenge, nowNs);
            address = proven;
        }
    }

    /** Moves to the address being proved, if the datagram just opened came from there with its challenge. */
    boolean onAnswer(long answer) {
        if (proof == null || !isProofsDatagram || answer != proof.challenge) {
            return false;
        }
        address = proof.address;
        headerBytes = headerBytes(address);
        proof = null;
        return true;
    }

    private static int headerBytes(Endpoint address) {
        return Datagrams.IP_UDP_BYTES + (address.isIpv4() ? 0 : IPV6_EXTRA_BYTES);
    }
}
