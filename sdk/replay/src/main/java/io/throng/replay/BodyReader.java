package io.throng.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.Vector3;

/** Reads a range of the bytes that {@link BodyWriter} wrote. Malformed input throws {@link ReplayException}. */
final class BodyReader {
    private final byte[] bytes;
    private final int start;
    private final int end;
    private int position;

    BodyReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        position = start;
    }

    int position() {
        return position;
    }

    boolean hasMore() {
        return position < end;
    }

    void rewind() {
        position = start;
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw ReplayException.corrupt("a number is cut short or too long");
    }

    long signed() {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    int upTo(int max, String what) {
        long value = unsigned();
        if (value < 0 || value > max) {
            throw ReplayException.corrupt(what + " is " + Long.toUnsignedString(value) + ", over " + max);
        }
        return (int) value;
    }

    BodyReader section() {
        int length = upTo(end - start, "a length");
        if (length > end - position) {
            throw ReplayException.corrupt("a length passes the end");
        }
        position += length;
        return new BodyReader(bytes, position - length, position);
    }

    String text() {
        BodyReader text = section();
        if (text.end - text.start > Recorder.MAX_TEXT_BYTES) {
            throw ReplayException.corrupt("a text is over " + Recorder.MAX_TEXT_BYTES + " bytes");
        }
        return new String(bytes, text.start, text.end - text.start, UTF_8);
    }

    Object value() {
        return switch (upTo(BodyWriter.VECTOR, "a value's kind")) {
            case BodyWriter.FALSE -> false;
            case BodyWriter.TRUE -> true;
            case BodyWriter.WHOLE -> signed();
            case BodyWriter.NUMBER -> number();
            case BodyWriter.TEXT -> text();
            default -> new Vector3(number(), number(), number());
        };
    }

    private double number() {
        double value = Double.longBitsToDouble(Long.reverseBytes(unsigned()));
        if (!Double.isFinite(value)) {
            throw ReplayException.corrupt("a number is not finite");
        }
        return value;
    }
}
