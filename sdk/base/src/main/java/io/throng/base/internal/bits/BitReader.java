package io.throng.base.internal.bits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/**
 * Reads what {@link BitWriter} wrote. It is safe on hostile input: every read is checked against the end and throws
 * {@link MalformedException}, and nothing is allocated for a length that the input does not hold.
 */
public final class BitReader {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int start;
    private int position;
    private int limit;

    public BitReader wrap(byte[] source, int offset, int length) {
        bytes = source;
        start = offset;
        position = offset * 8;
        limit = (offset + length) * 8;
        return this;
    }

    public BitReader wrap(byte[] source) {
        return wrap(source, 0, source.length);
    }

    /** Hands the unread bytes to {@code sink}. The position must be at the start of a byte. */
    public void drainTo(ByteSink sink) {
        sink.accept(bytes, position >>> 3, remainingBits() >>> 3);
        position = limit;
    }

    /** Shows {@code sink} every byte that was wrapped, read or not. */
    public void showAll(ByteSink sink) {
        sink.accept(bytes, start, (limit >>> 3) - start);
    }

    public int remainingBits() {
        return limit - position;
    }

    public boolean readBit() {
        return readInt(1) != 0;
    }

    /** Reads up to 32 bits. */
    public int readInt(int count) {
        return (int) take(count);
    }

    public long readLong() {
        return take(32) | take(32) << 32;
    }

    public int readVarint() {
        int value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            int next = readInt(8);
            value |= (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new MalformedException("a varint is longer than 5 bytes");
    }

    /** Reads a varint that must be below {@code bound}. */
    public int readVarint(int bound, String what) {
        return below(readVarint(), bound, what);
    }

    public int readGolomb(int order) {
        int zeros = Long.numberOfTrailingZeros(peek());
        int width = zeros + order;
        if (width > 32) {
            throw new MalformedException("an Exp-Golomb code is wider than 32 bits");
        }
        skip(zeros + 1);
        return (int) ((take(width) | 1L << width) - (1L << order));
    }

    public int readSigned(int order) {
        int zigzag = readGolomb(order);
        return zigzag >>> 1 ^ -(zigzag & 1);
    }

    public byte[] readBytes(int length) {
        if (length < 0 || length > remainingBits() / 8) {
            throw new MalformedException("a length of " + length + " bytes passes the end");
        }
        byte[] value = new byte[length];
        for (int i = 0; i < length; i++) {
            value[i] = (byte) take(8);
        }
        return value;
    }

    public byte[] readBlob() {
        return readBytes(readVarint());
    }

    public String readString() {
        return utf8(readBlob());
    }

    /** Reads a byte that is an index into {@code constants}. */
    public <E> E readEnum(E[] constants, String what) {
        return constants[below(readInt(8), constants.length, what)];
    }

    /** Returns {@code value} if it is from 0 to just below {@code bound}. */
    public static int below(int value, int bound, String what) {
        if (value < 0 || value >= bound) {
            throw new MalformedException(what + " is " + Integer.toUnsignedString(value) + ", not below " + bound);
        }
        return value;
    }

    public static String utf8(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new MalformedException("a string is not UTF-8");
        }
    }

    private long take(int count) {
        long value = peek() & ((1L << count) - 1);
        skip(count);
        return value;
    }

    public void skip(int count) {
        if (count > limit - position) {
            throw new MalformedException("the data ends early");
        }
        position += count;
    }

    /** At least 57 bits from the position. Those past the limit are arbitrary, and {@link #skip} refuses them. */
    public long peek() {
        int index = position >>> 3;
        long word = 0;
        if (index + Long.BYTES <= bytes.length) {
            word = (long) LONGS.get(bytes, index);
        } else {
            for (int i = bytes.length - 1; i >= index; i--) {
                word = word << 8 | (bytes[i] & 0xFF);
            }
        }
        return word >>> (position & 7);
    }
}
