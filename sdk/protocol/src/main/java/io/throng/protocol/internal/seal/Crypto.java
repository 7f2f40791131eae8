package io.throng.protocol.internal.seal;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The JDK's HMAC-SHA-256 and AES-GCM, without the checked exceptions that cannot happen. */
final class Crypto {
    static final int PROOF_BYTES = 16;

    private Crypto() {}

    static byte[] random(RandomGenerator random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    static Mac hmac(byte[] key) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key, "HmacSHA256"));
            return mac;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no HMAC-SHA-256", e);
        }
    }

    static Cipher aesGcm() {
        try {
            return Cipher.getInstance("AES/GCM/NoPadding");
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES-GCM", e);
        }
    }

    /** The first 16 bytes of the HMAC of the first {@code length} bytes of {@code message}. */
    static byte[] sign(Mac mac, byte[] message, int length) {
        mac.update(message, 0, length);
        return Arrays.copyOf(mac.doFinal(), PROOF_BYTES);
    }

    /** Fills the rest of a handshake datagram with the signature of what comes before. */
    @SuppressWarnings("ByteBufferBackingArray") // Datagrams.handshake allocated it.
    static byte[] endWithProof(ByteBuffer datagram, byte[] secret) {
        return datagram.put(sign(hmac(secret), datagram.array(), datagram.position()))
                .array();
    }

    static boolean endsWithProof(byte[] datagram, int length, byte[] secret) {
        int signed = length - PROOF_BYTES;
        return MessageDigest.isEqual(
                sign(hmac(secret), datagram, signed), Arrays.copyOfRange(datagram, signed, length));
    }
}
