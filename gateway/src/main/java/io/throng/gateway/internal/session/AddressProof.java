package io.throng.gateway.internal.session;

import io.throng.protocol.internal.seal.Datagrams;

/**
 * Validates a new address that a client's datagrams have come from. Until the client echoes a random challenge from there, the gateway
 * sends the address only that challenge, and no more bytes than came from it.
 */
final class AddressProof {
    private static final long REPEAT_NS = 100_000_000;
    /** The size of a sealed datagram that holds a challenge. */
    private static final int CHALLENGE_BYTES = 42;

    final Endpoint address;
    final long challenge;
    private int creditBytes;
    private long nextNs;

    AddressProof(Endpoint address, long challenge, long nowNs) {
        this.address = address;
        this.challenge = challenge;
        nextNs = nowNs;
    }

    /** Counts an authentic datagram from the address. Returns true if a challenge should be sent now. */
    boolean onDatagram(int length, long nowNs) {
        creditBytes = Math.min(creditBytes + length, Datagrams.MAX_BYTES);
        if (creditBytes < CHALLENGE_BYTES || nowNs - nextNs < 0) {
            return false;
        }
        creditBytes -= CHALLENGE_BYTES;
        nextNs = nowNs + REPEAT_NS;
        return true;
    }
}
