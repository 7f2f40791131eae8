package io.throng.model;

import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Names some bytes by their SHA-256, in four big-endian words, and their size. It can be an RPC's argument or a
 * property.
 */
public record PayloadId(long hash0, long hash1, long hash2, long hash3, int size) {
    public PayloadId {
        if (size < 0 || size > Payload.MAX_BYTES) {
            throw new IllegalArgumentException("a payload of " + size + " bytes is not from 0 to " + Payload.MAX_BYTES);
        }
    }

    /** The hash as 64 hexadecimal digits, so it is safe as a file's name whoever sent it. */
    public String sha256() {
        return LongStream.of(hash0, hash1, hash2, hash3)
                .mapToObj(HexFormat.of()::toHexDigits)
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return sha256().substring(0, 12) + " (" + size + " bytes)";
    }
}
