package io.throng.protocol.internal.seal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The kinds and sizes of UDP datagrams. The first byte is the kind; in a handshake the second is the version. */
public final class Datagrams {
    /** The version of the client protocol. A gateway serves no other. */
    public static final int VERSION = 2;

    /** The capability of a client that sends an introduction, for which its admission then waits. */
    public static final int INTRODUCES = 1;

    /** A bit for each optional part of the protocol that this release has. */
    public static final int CAPABILITIES = INTRODUCES;

    public static final int MAX_BYTES = 1200;
    /** The most gateways in a token. A client sends a hello to each. */
    public static final int MAX_GATEWAYS = 16;

    /** What IPv4 and UDP add to each datagram. Budgets and reports include it. */
    public static final int IP_UDP_BYTES = 28;

    public static final byte HELLO = 1;
    public static final byte CHALLENGE = 2;
    public static final byte CONNECT = 3;
    public static final byte ACCEPT = 4;
    public static final byte REFUSE = 5;
    public static final byte SEALED = 6;

    /** The load of a gateway that is draining, or has no engine. */
    public static final int UNAVAILABLE = 0xFFFF;

    /** A client's key, its attempt's number with the must-resume flag in the low bit, and its capabilities. */
    static final int ATTEMPT_BYTES = 8 + 4 + 4;

    static final int RANDOM_BYTES = 16;
    /** Kind, version and the client's random value. */
    static final int HANDSHAKE_HEADER_BYTES = 2 + RANDOM_BYTES;
    /** A time and its signature. */
    static final int COOKIE_BYTES = 4 + Crypto.PROOF_BYTES;
    /** A hello is padded to this, so that no answer to an unproven address is larger. */
    static final int HELLO_BYTES = 48;

    static final int ACCEPT_BYTES = HANDSHAKE_HEADER_BYTES + RANDOM_BYTES + 4 + 4 + Crypto.PROOF_BYTES;

    private Datagrams() {}

    static ByteBuffer handshake(byte kind, byte[] clientRandom, int length) {
        return ByteBuffer.allocate(length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(kind)
                .put((byte) VERSION)
                .put(clientRandom);
    }

    static int readInt(byte[] datagram, int offset) {
        return (datagram[offset] & 0xFF)
                | (datagram[offset + 1] & 0xFF) << 8
                | (datagram[offset + 2] & 0xFF) << 16
                | datagram[offset + 3] << 24;
    }
}
