package io.throng.model;

import io.throng.model.internal.transfer.Hashes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;

/** The bytes of a {@link Transfer}, with their id. A payload is immutable, so any thread may use it. */
public final class Payload {
    public static final int MAX_BYTES = 64 << 20;

    private final PayloadId id;
    private final byte[] bytes;

    Payload(PayloadId id, byte[] bytes) {
        this.id = id;
        this.bytes = bytes;
    }

    /**
     * Copies and hashes the bytes, which takes a few milliseconds a megabyte.
     *
     * @throws IllegalArgumentException if there are more than {@link #MAX_BYTES}
     */
    public static Payload of(byte[] bytes) {
        byte[] copy = bytes.clone();
        MessageDigest digest = Hashes.newDigest();
        digest.update(copy);
        return new Payload(Hashes.idOf(digest, copy.length), copy);
    }

    public PayloadId id() {
        return id;
    }

    /** A new read-only view. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
    }

    /** A copy. */
    public byte[] toBytes() {
        return bytes.clone();
    }
}
