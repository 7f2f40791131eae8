package io.throng.model.internal.bits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.internal.memory.Hot;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing string of bits. One thread; reused through {@link #clear}. */
public final class BitWriter {
    /** The most bits that one {@link #write} takes. */
    public static final int MAX_WRITE_BITS = 56;

    /** The low bits of a code, which say how long it is. */
    public static final int COUNT_BITS = 6;

    public static final int COUNT_MASK = (1 << COUNT_BITS) - 1;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    @Hot
    private byte[] bytes;

    private int position;
    // The byte at position, of which pendingBits (at most 7) are in use. Every write stores it, so there is no flush.
    private long pending;
    private int pendingBits;

    public BitWriter() {
        this(56);
    }

    /** It grows past {@code expectedBytes} if it has to. */
    public BitWriter(int expectedBytes) {
        bytes = new byte[expectedBytes + Long.BYTES];
    }

    public BitWriter clear() {
        position = 0;
        pending = 0;
        pendingBits = 0;
        return this;
    }

    /** Appends {@code count} bits. The bits of {@code value} above those must be zero. */
    public void write(long value, int count) {
        reserve(0);
        long word = pending | value << pendingBits;
        int bits = pendingBits + count;
        LONGS.set(bytes, position, word);
        position += bits >>> 3;
        pending = word >>> (bits & ~7);
        pendingBits = bits & 7;
    }

    /**
     * Appends codes {@code from} up to {@code to}, each its bits above their count in {@link #COUNT_BITS}. Two usually fit in one
     * store, which halves the chain of steps that wait for each other.
     */
    public void writeCodes(long[] codes, int from, int to) {
        reserve((to - from) * Long.BYTES);
        byte[] out = bytes;
        int at = position;
        long word = pending;
        int bits = pendingBits;
        for (int next = from; next < to; ) {
            long code = codes[next++];
            long value = code >>> COUNT_BITS;
            int count = (int) code & COUNT_MASK;
            if (next < to && count + ((int) codes[next] & COUNT_MASK) <= MAX_WRITE_BITS) {
                code = codes[next++];
                value |= code >>> COUNT_BITS << count;
                count += (int) code & COUNT_MASK;
            }
            word |= value << bits;
            bits += count;
            LONGS.set(out, at, word);
            at += bits >>> 3;
            word >>>= bits & ~7;
            bits &= 7;
        }
        position = at;
        pending = word;
        pendingBits = bits;
    }

    /** Appends one such code. */
    public void writeCode(long code) {
        write(code >>> COUNT_BITS, (int) code & COUNT_MASK);
    }

    public void writeBit(boolean value) {
        write(value ? 1 : 0, 1);
    }

    /** Appends the low {@code count} bits of {@code value}, up to all 32. */
    public void writeInt(int value, int count) {
        write(value & ((1L << count) - 1), count);
    }

    public void writeLong(long value) {
        writeInt((int) value, 32);
        writeInt((int) (value >>> 32), 32);
    }

    /** Appends an unsigned value, seven bits to a byte. */
    public void writeVarint(int value) {
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            write((rest & 0x7F) | 0x80, 8);
            rest >>>= 7;
        }
        write(rest, 8);
    }

    /** Appends an unsigned value in the Exp-Golomb code of the given order. */
    public void writeGolomb(int value, int order) {
        long shifted = Integer.toUnsignedLong(value) + (1L << order);
        int width = 63 - Long.numberOfLeadingZeros(shifted);
        int zeros = width - order;
        long rest = shifted ^ (1L << width);
        if (zeros + 1 + width <= MAX_WRITE_BITS) {
            write((rest << 1 | 1) << zeros, zeros + 1 + width);
        } else {
            write(1L << zeros, zeros + 1);
            write(rest, width);
        }
    }

    public void writeSigned(int value, int order) {
        writeGolomb(value << 1 ^ value >> 31, order);
    }

    public void writeBytes(byte[] source, int offset, int length) {
        if (pendingBits == 0) {
            reserve(length);
            System.arraycopy(source, offset, bytes, position, length);
            position += length;
        } else {
            int done = 0;
            for (; done + Long.BYTES <= length; done += MAX_WRITE_BITS / 8) {
                write((long) LONGS.get(source, offset + done) << 8 >>> 8, MAX_WRITE_BITS);
            }
            long rest = 0;
            for (int i = length - 1; i >= done; i--) {
                rest = rest << 8 | (source[offset + i] & 0xFF);
            }
            write(rest, (length - done) * 8);
        }
    }

    /** Appends {@code count} bits that start at byte {@code offset} of {@code source}. */
    public void writeBits(byte[] source, int offset, int count) {
        writeBytes(source, offset, count >>> 3);
        if ((count & 7) != 0) {
            writeInt(source[offset + (count >>> 3)], count & 7);
        }
    }

    /** Appends a length and then the bytes. */
    public void writeBlob(byte[] value) {
        writeVarint(value.length);
        writeBytes(value, 0, value.length);
    }

    public void writeString(String value) {
        writeBlob(value.getBytes(UTF_8));
    }

    public int bitLength() {
        return position * 8 + pendingBits;
    }

    public int byteLength() {
        return position + (pendingBits + 7) / 8;
    }

    /** What has been written, cut into codes of up to {@link #MAX_WRITE_BITS} bits: this is the one at an index. */
    public long asCode(int index) {
        int count = Math.min(MAX_WRITE_BITS, bitLength() - index * MAX_WRITE_BITS);
        long value = (long) LONGS.get(bytes, index * MAX_WRITE_BITS / Byte.SIZE) & ((1L << count) - 1);
        return value << COUNT_BITS | count;
    }

    /** The backing array, valid up to {@link #byteLength} until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(bytes, byteLength());
    }

    private void reserve(int length) {
        if (position + length + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, position + length + Long.BYTES));
        }
    }
}
