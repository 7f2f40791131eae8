package io.throng.protocol.internal.codes;

import io.throng.base.internal.bits.BitWriter;

/**
 * A short string of bits packed in a long, as {@link BitWriter#writeCode} takes it: the count is in the low bits, and
 * the string above it. A string that outgrows the long becomes {@link #TOO_LONG}, and stays so whatever is appended.
 */
public final class Codes {
    private static final int COUNT_BITS = BitWriter.COUNT_BITS;
    private static final int COUNT_MASK = BitWriter.COUNT_MASK;

    /** What stands for bits that do not fit. */
    public static final long TOO_LONG = COUNT_MASK;

    private Codes() {}

    public static boolean fits(long packed) {
        return (packed & COUNT_MASK) != COUNT_MASK;
    }

    public static long append(long packed, long bits, int count) {
        int used = (int) packed & COUNT_MASK;
        return used + count > BitWriter.MAX_WRITE_BITS ? TOO_LONG : (packed | bits << (used + COUNT_BITS)) + count;
    }

    public static long join(long packed, long next) {
        return append(packed, next >>> COUNT_BITS, (int) next & COUNT_MASK);
    }

    /** As {@link BitWriter#writeSigned} would write it. */
    public static long signed(int value, int order) {
        long biased = biased(value, order);
        return append(0, golombBits(biased, order), golombCount(biased, order));
    }

    /** Three signed values in a row, the first two of this order and the last of order 0. It takes one branch. */
    public static long point(int x, int y, int z, int order) {
        long biasedX = biased(x, order);
        long biasedY = biased(y, order);
        long biasedZ = biased(z, 0);
        int countX = golombCount(biasedX, order);
        int countY = golombCount(biasedY, order);
        long bits =
                (golombBits(biasedZ, 0) << countY | golombBits(biasedY, order)) << countX | golombBits(biasedX, order);
        return append(0, bits, countX + countY + golombCount(biasedZ, 0));
    }

    private static long biased(int value, int order) {
        return Integer.toUnsignedLong(value << 1 ^ value >> 31) + (1L << order);
    }

    private static long golombBits(long biased, int order) {
        int width = 63 - Long.numberOfLeadingZeros(biased);
        return ((biased ^ 1L << width) << 1 | 1) << (width - order);
    }

    private static int golombCount(long biased, int order) {
        return 127 - 2 * Long.numberOfLeadingZeros(biased) - order;
    }
}
