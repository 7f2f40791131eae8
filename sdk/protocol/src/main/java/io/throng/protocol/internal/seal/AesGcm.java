package io.throng.protocol.internal.seal;

/**
 * An implementation of AES-128-GCM for sealing datagrams. All the keys from one implementation may share state, and so
 * belong to one thread. The exception is {@link #JDK}, whose keys are independent of each other.
 */
public interface AesGcm {
    int KEY_BYTES = 16;
    int TAG_BYTES = 16;
    /** A nonce is a datagram's counter in little-endian order, padded with zeros. */
    int NONCE_BYTES = 12;

    /** The JDK's own, which works everywhere and allocates about a kilobyte for each datagram. */
    AesGcm JDK = JdkKey::new;

    Key key(byte[] bytes, int offset);

    /** One direction's key. A datagram is a header, which is authenticated only, then the ciphertext, then the tag. */
    interface Key {
        /** Writes the ciphertext and the tag after the header that {@code datagram} already holds. */
        void seal(long counter, byte[] packet, int packetBytes, byte[] datagram, int headerBytes);

        /** Returns false if the datagram is not authentic. */
        boolean open(long counter, byte[] datagram, int headerBytes, byte[] packet, int packetBytes);
    }
}
