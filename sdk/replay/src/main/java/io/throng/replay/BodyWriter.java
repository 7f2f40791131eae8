package io.throng.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.Vector3;
import java.util.Arrays;
import java.util.List;

/** Writes the codes that a recording's body is made of. */
final class BodyWriter {
    static final int FALSE = 0;
    static final int TRUE = 1;
    static final int WHOLE = 2;
    static final int NUMBER = 3;
    static final int TEXT = 4;
    static final int VECTOR = 5;

    private byte[] bytes = new byte[256];
    private int length;

    int length() {
        return length;
    }

    byte[] array() {
        return bytes;
    }

    void truncate(int newLength) {
        length = newLength;
    }

    void unsigned(long value) {
        reserve(10);
        long rest = value;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    void signed(long value) {
        unsigned(value << 1 ^ value >> 63);
    }

    void text(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        section(encoded, encoded.length);
    }

    /** Writes the length and the bytes of {@code inner}, and then empties {@code inner}. */
    void section(BodyWriter inner) {
        section(inner.bytes, inner.length);
        inner.length = 0;
    }

    /** A Boolean, Long, Double, String or Vector3. */
    void value(Object value) {
        if (value instanceof Boolean flag) {
            unsigned(flag ? TRUE : FALSE);
        } else if (value instanceof Long whole) {
            unsigned(WHOLE);
            signed(whole);
        } else if (value instanceof Double number) {
            unsigned(NUMBER);
            number(number);
        } else if (value instanceof Vector3 vector) {
            unsigned(VECTOR);
            List.of(vector.x(), vector.y(), vector.z()).forEach(this::number);
        } else {
            unsigned(TEXT);
            text((String) value);
        }
    }

    /** Reverses the double's bytes, so that a round number's trailing zeros become leading zeros, which a varint omits. */
    private void number(double value) {
        unsigned(Long.reverseBytes(Double.doubleToLongBits(value)));
    }

    private void section(byte[] source, int count) {
        unsigned(count);
        reserve(count);
        System.arraycopy(source, 0, bytes, length, count);
        length += count;
    }

    private void reserve(int count) {
        if ((long) length + count > Recording.MAX_INFLATED_BYTES) {
            throw new ReplayException(
                    ReplayException.Reason.TOO_LARGE,
                    "the recording is over " + Recording.MAX_INFLATED_BYTES + " bytes uncompressed; record less");
        }
        if (length + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + count));
        }
    }
}
