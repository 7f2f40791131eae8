package io.throng.gateway.internal.session;

import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.GatewayHandshake;
import io.throng.protocol.internal.seal.Seal;
import java.net.InetSocketAddress;

/** A client's datagrams, and what its handshake agreed. */
final class SealedLine implements Line {
    final String attempt;
    final byte[] acceptance;

    private final InetSocketAddress address;
    private final Seal seal;
    private final Wire wire;

    SealedLine(int sessionId, GatewayHandshake.Request request, InetSocketAddress address, Wire wire) {
        this.address = address;
        this.wire = wire;
        attempt = request.attempt();
        GatewayHandshake.Acceptance accepted = request.accept(sessionId);
        seal = accepted.seal();
        acceptance = accepted.answer();
    }

    @Override
    public int send(byte[] packet, int length) {
        int sealed = seal.seal(packet, length, wire.nextDatagram());
        wire.send(sealed, address);
        return sealed + Datagrams.IP_UDP_BYTES;
    }

    /** Opens a datagram into the wire's incoming buffer. Returns the packet's length, or a negative number. */
    int open(byte[] datagram, int length) {
        return seal.open(datagram, length, wire.incoming, wire.counters);
    }

    long prefetch() {
        return seal.prefetch() + address.getAddress().hashCode();
    }
}
