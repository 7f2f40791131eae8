package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitWriter;
import java.util.Arrays;

/**
 * A binary range coder, which spends less than a bit on a likely decision. {@link RangeDecoder} reads what it writes. Its
 * bytes go backward from the end of a bunch, so that plain bits can go forward from the start with no length between them.
 */
public final class RangeEncoder {
    /** A probability is a count of 64ths. */
    static final int PROBABILITY_BITS = 6;

    static final int FULL_RANGE = 1 << 24;
    /** When the range falls below this, one byte is shifted out. */
    static final int LEAST_RANGE = 1 << 16;

    private byte[] bytes = new byte[256];
    private int length;
    private int low;
    private int range = FULL_RANGE;

    /** @param chanceOfZero in 64ths, from 1 to 63 */
    void encode(int bit, int chanceOfZero) {
        int split = (range >>> PROBABILITY_BITS) * chanceOfZero;
        raise(split & -bit);
        range = bit == 0 ? split : range - split;
        if (range < LEAST_RANGE) {
            shift();
        }
    }

    /**
     * Appends the code to {@code out}, and starts afresh. It uses the fewest bytes that decode correctly whatever the
     * decoder reads beyond them.
     */
    public void finish(BitWriter out) {
        while (range < FULL_RANGE) {
            int toWholeByte = -low & (LEAST_RANGE - 1);
            if (toWholeByte + LEAST_RANGE <= range) {
                raise(toWholeByte);
                range = LEAST_RANGE;
            } else {
                // No value of the next byte lies wholly inside the range, so the larger of its two parts is kept.
                boolean isUpperLarger = 2 * toWholeByte < range;
                raise(isUpperLarger ? toWholeByte : 0);
                range = isUpperLarger ? range - toWholeByte : toWholeByte;
            }
            shift();
        }
        out.writeInt(0, -out.bitLength() & 7);
        while (length > 0) {
            out.writeInt(bytes[--length], 8);
        }
        low = 0;
        range = FULL_RANGE;
    }

    private void raise(int amount) {
        low += amount;
        if (low >= FULL_RANGE) {
            low -= FULL_RANGE;
            for (int at = length - 1; ++bytes[at] == 0; at--) {
                // The carry runs on through bytes that were all ones.
            }
        }
    }

    private void shift() {
        bytes = length < bytes.length ? bytes : Arrays.copyOf(bytes, 2 * length);
        bytes[length++] = (byte) (low >>> 16);
        low = (low & (LEAST_RANGE - 1)) << 8;
        range <<= 8;
    }
}
