package io.throng.gateway.internal.session;

import io.throng.base.internal.limits.TokenBucket;
import io.throng.base.internal.memory.Hot;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Seal;
import io.throng.protocol.internal.state.StateBunches;
import org.jspecify.annotations.Nullable;

/** The UDP transport to one client: the keys that its handshake agreed, and its present address. */
final class DatagramTransport implements ClientTransport {
    private static final int OTHER_ADDRESS_DATAGRAMS_PER_SECOND = 100;
    private static final int IPV6_EXTRA_BYTES = 20;

    final String fingerprint;
    final byte[] acceptance;

    @Hot
    private final Seal seal;

    private final SessionContext context;

    @Hot
    private Endpoint address;

    private int headerBytes;
    private @Nullable TokenBucket otherAddresses;
    private @Nullable AddressProof proof;
    private boolean isFromProofAddress;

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

    /**
     * Limits the rate of datagrams from other addresses. They have a separate token bucket, so that someone who learns a session's id
     * cannot use up the client's own.
     */
    boolean takeFromOtherAddress(long nowNs) {
        if (otherAddresses == null) {
            otherAddresses =
                    new TokenBucket(OTHER_ADDRESS_DATAGRAMS_PER_SECOND, OTHER_ADDRESS_DATAGRAMS_PER_SECOND, nowNs);
        }
        return otherAddresses.take(1, nowNs);
    }

    /** Unseals a datagram into {@link SessionContext#incoming}. Returns the packet's length, or a negative number if it is refused. */
    int open(byte[] datagram, int length) {
        isFromProofAddress = false;
        return seal.open(datagram, length, context.incoming, context.counters);
    }

    /** Call it when the datagram just opened came from another address. It sends that address a challenge, if one is due. */
    void onOtherAddress(Endpoint from, int length, PacketLink link, long nowNs) {
        if (proof == null || !proof.address.isSame(from)) {
            proof = new AddressProof(from.copy(), context.random.nextLong(), nowNs);
        }
        isFromProofAddress = true;
        if (proof.onDatagram(length, nowNs)) {
            Endpoint proven = address;
            address = proof.address;
            link.sendAlone(StateBunches.ADDRESS, proof.challenge, nowNs);
            address = proven;
        }
    }

    /**
     * Moves the session to the address being proved, if the datagram just opened came from there and echoed the challenge. Returns
     * whether the session moved.
     */
    boolean onAnswer(long answer) {
        if (proof == null || !isFromProofAddress || answer != proof.challenge) {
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
