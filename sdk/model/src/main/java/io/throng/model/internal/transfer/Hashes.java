package io.throng.model.internal.transfer;

import io.throng.model.PayloadId;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, as payloads are named by it. */
public final class Hashes {
    private Hashes() {}

    public static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }

    /** Resets the digest. */
    public static PayloadId idOf(MessageDigest digest, int size) {
        ByteBuffer hash = ByteBuffer.wrap(digest.digest());
        return new PayloadId(hash.getLong(), hash.getLong(), hash.getLong(), hash.getLong(), size);
    }
}
