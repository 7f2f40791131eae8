package io.throng.protocol.internal.codes;

/** Reads what {@link RangeEncoder} wrote, backward from the end of a bunch. Any bytes decode to something. */
final class RangeDecoder {
    private byte[] bytes = {};
    private int start;
    private int next;
    private int code;
    private int range;

    void wrap(byte[] bunch, int offset, int length) {
        bytes = bunch;
        start = offset;
        next = offset + length - 1;
        code = take() << 16 | take() << 8 | take();
        range = RangeEncoder.FULL_RANGE;
    }

    /** @param chanceOfZero in 64ths, from 1 to 63 */
    int decode(int chanceOfZero) {
        int split = (range >>> RangeEncoder.PROBABILITY_BITS) * chanceOfZero;
        int bit = code >= split ? 1 : 0;
        code -= split & -bit;
        range = bit == 0 ? split : range - split;
        if (range < RangeEncoder.LEAST_RANGE) {
            code = code << 8 | take();
            range <<= 8;
        }
        return bit;
    }

    private int take() {
        return next < start ? 0 : bytes[next--] & 0xFF;
    }
}
