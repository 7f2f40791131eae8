package io.throng.base.internal.bits;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.memory.Hot;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing string of bits. It belongs to one thread, and can be reused after {@link #clear}. */
public final class BitWriter {
    /** The most bits that one {@link #write} takes. */
    public static final int MAX_WRITE_BITS = 56;

    /** A <em>code</em> is a short string of bits packed in a long: its length in this many low bits, and its bits above those. */
    public static final int COUNT_BITS = 6;

    public static final int COUNT_MASK = (1 << COUNT_BITS) - 1;

    /** The most bits that {@link #writeEntries} puts in one store, beside a count and the bits that are pending. */
    public static final int MAX_ENTRY_BITS = Long.SIZE - COUNT_BITS - (Byte.SIZE - 1);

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

    /** The writer grows past {@code expectedBytes} if it has to. */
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

    /** Appends a code; see {@link #COUNT_BITS}. */
    public void writeCode(long code) {
        write(code >>> COUNT_BITS, (int) code & COUNT_MASK);
    }

    /**
     * Converts a code to an <em>entry</em> for {@link #writeEntries}: its bits at the top of a long, and its length in the low
     * byte.
     */
    public static long entryOf(long code) {
        return code >>> COUNT_BITS << -code | (code & COUNT_MASK);
    }

    /** Appends one entry, of up to {@link #MAX_WRITE_BITS} bits. */
    public void writeEntry(long entry) {
        write(entry >>> 1 >>> ~entry, (int) entry & COUNT_MASK);
    }

    /**
     * Appends the {@link #entryOf entries} {@code table[indices[i]]}, for {@code i} from {@code from} up to {@code to}. It stops
     * early at an entry whose count is over {@link #MAX_ENTRY_BITS}, and returns the first {@code i} that it did not write.
     *
     * <p>The newest bits are kept at the top of a word, so an entry goes in with one shift and one OR. A shift uses only the low
     * six bits of its distance, which are the entry's count. The OR also puts counts in the word's low bits, but those are never
     * stored. Four entries usually fit in one store, and two nearly always do.
     *
     * @param table its length is a power of two, and the index -1 means its last entry
     */
    public int writeEntries(long[] table, int[] indices, int from, int to) {
        reserve(Long.BYTES * (to - from));
        byte[] out = bytes;
        int mask = table.length - 1;
        int bit = bitLength();
        long top = pending << 1 << ~pendingBits;
        int next = from;
        for (int last = to - 3; next < last; next += 4) {
            long four = table[indices[next] & mask];
            long counts = four;
            long entry = table[indices[next + 1] & mask];
            four = four >>> entry | entry;
            counts += entry;
            entry = table[indices[next + 2] & mask];
            four = four >>> entry | entry;
            counts += entry;
            entry = table[indices[next + 3] & mask];
            four = four >>> entry | entry;
            int count = (int) (counts + entry) & 0xFF;
            if (count > MAX_ENTRY_BITS) {
                break;
            }
            top = top >>> count | four;
            LONGS.set(out, bit >>> 3, top >>> -((bit & 7) + count));
            bit += count;
        }
        // Where four entries are too long, the rest probably are too.
        for (int last = to - 1; next < last; next += 2) {
            long first = table[indices[next] & mask];
            long second = table[indices[next + 1] & mask];
            int count = (int) (first + second) & 0xFF;
            if (count > MAX_ENTRY_BITS) {
                break;
            }
            top = top >>> count | first >>> second | second;
            LONGS.set(out, bit >>> 3, top >>> -((bit & 7) + count));
            bit += count;
        }
        for (; next < to; next++) {
            long entry = table[indices[next] & mask];
            int count = (int) entry & COUNT_MASK;
            if (count > MAX_ENTRY_BITS) {
                break;
            }
            top = top >>> entry | entry;
            LONGS.set(out, bit >>> 3, top >>> -((bit & 7) + count));
            bit += count;
        }
        position = bit >>> 3;
        pendingBits = bit & 7;
        pending = top >>> 1 >>> ~pendingBits;
        return next;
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

    /** Cuts what has been written into codes of up to {@link #MAX_WRITE_BITS} bits, and returns the code at {@code index}. */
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
            grow(length);
        }
    }

    /** A separate method, so that the JIT can inline a write without this rare case. */
    private void grow(int length) {
        int needed = Math.addExact(position, length + Long.BYTES);
        bytes = Arrays.copyOf(bytes, Math.max(bytes.length * 2, needed));
    }
}
