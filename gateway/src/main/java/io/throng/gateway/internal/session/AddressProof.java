package io.throng.gateway.internal.session;

import io.throng.protocol.internal.seal.Datagrams;

/**
 * Another address that a client's datagrams have come from. The gateway sends it nothing but a random value, and no
 * more bytes than came from it, until that value comes back from there.
 */
final class AddressProof {
    private static final long REPEAT_NS = 100_000_000;
    /** A challenge, sealed. */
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

    /** An authentic datagram has come from it. Returns true if a challenge is to go now. */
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
