package io.throng.gateway.internal.session;

import io.throng.base.internal.limits.Allowance;
import io.throng.base.internal.memory.Hot;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/** A client's datagrams: what its handshake agreed, and where it is now. */
final class SealedLine implements Line {
    private static final int STRANGERS_PER_SECOND = 100;
    private static final int IPV6_EXTRA_BYTES = 20;

    final String fingerprint;
    final byte[] acceptance;

    @Hot
    private final Seal seal;

    private final Wire wire;

    @Hot
    private Endpoint address;

    private int headerBytes;
    private @Nullable Allowance strangers;
    private @Nullable AddressProof proof;
    private boolean isProofsDatagram;

    SealedLine(int sessionId, GatewayHandshake.Request request, Endpoint address, Wire wire) {
        this.address = address.copy();
        this.wire = wire;
        headerBytes = headerBytes(address);
        fingerprint = request.fingerprint();
        GatewayHandshake.Acceptance accepted = request.accept(sessionId, wire.cipher);
        seal = accepted.seal();
        acceptance = accepted.answer();
    }

    @Override
    public int send(byte[] packet, int length) {
        int sealed = seal.seal(packet, length, wire.datagram);
        wire.send(wire.datagram, sealed, address);
        return sealed + headerBytes;
    }

    @Override
    public boolean isLossless() {
        return wire.isLossless(address);
    }

    boolean isAt(Endpoint from) {
        return address.isSame(from);
    }

    /** Other addresses have an allowance apart, so that nobody who learns a session's id can use up its client's. */
    boolean takeStranger(long nowNs) {
        if (strangers == null) {
            strangers = new Allowance(STRANGERS_PER_SECOND, STRANGERS_PER_SECOND, nowNs);
        }
        return strangers.take(1, nowNs);
    }

    /** Opens a datagram into the wire's incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        isProofsDatagram = false;
        return seal.open(datagram, length, wire.incoming, wire.counters);
    }

    /** The datagram just opened came from another address, which is challenged if that is due. */
    void onStranger(Endpoint from, int length, PacketLink link, long nowNs) {
        if (proof == null || !proof.address.isSame(from)) {
            proof = new AddressProof(from.copy(), wire.random.nextLong(), nowNs);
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
