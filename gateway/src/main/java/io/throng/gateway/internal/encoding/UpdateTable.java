package io.throng.gateway.internal.encoding;

import java.util.Arrays;
import io.throng.protocol.internal.state.GroupCodec;
import org.agrona.collections.LongArrayList;

import io.throng.model.internal.bits.BitWriter;

/**
 * One frame's updates by slot, all in the same form, for clients to share. Nearly all are short enough for the table itself, which
 * has an int for each so that it stays in the cache. One that has no {@link Codes code} is encoded when a client first needs it.
 */
final class UpdateTable {
    private static final int MAX_SHORT_BITS = Integer.SIZE - BitWriter.COUNT_BITS;

    /** Encodes the update of an actor that has no code. */
    interface RowEncoder {
        void encode(BitWriter out, int slot);
    }

    /**
     * An entry is a code for {@link BitWriter#writeCodes}, or 0 if the update has yet to be encoded. Any other entry has a count of
     * no bits, below a place in {@link #longer} that counts from 1.
     */
    private int[] entries = {};

    /** Each is a code, or else has a count of no bits and says where the update lies in {@link #longest}. */
    private final LongArrayList longer = new LongArrayList();

    private final BitWriter longest = new BitWriter();
    private final BitWriter scratch = new BitWriter();
    private final int[] gathered = new int[GroupCodec.CHANNELS];
    private int frame = -1;

    boolean isOf(int frameNumber) {
        return frame == frameNumber;
    }

    /** Starts a frame, in which nothing has been encoded. */
    void start(int frameNumber, int slots) {
        frame = frameNumber;
        longer.clear();
        longest.clear();
        entries = entries.length < slots ? new int[slots] : entries;
        Arrays.fill(entries, 0);
    }

    /** Takes an actor's code, or 0 if it has none. */
    void put(int slot, long code) {
        entries[slot] = (code & BitWriter.COUNT_MASK) <= MAX_SHORT_BITS ? (int) code : addLonger(code);
    }

    /**
     * Appends the updates of some channels of a group. This is the gateway's innermost loop. The entries are gathered first, in a
     * loop without a branch, so that their cache misses overlap.
     */
    void write(BitWriter out, int[] slots, int firstChannel, long channels, RowEncoder encoder) {
        int[] table = entries;
        int[] codes = gathered;
        int count = Long.bitCount(channels);
        int missing = 0;
        long rest = channels;
        for (int i = 0; i < count; i++, rest &= rest - 1) {
            int code = table[slots[firstChannel + Long.numberOfTrailingZeros(rest)]];
            codes[i] = code;
            missing |= (code & BitWriter.COUNT_MASK) - 1;
        }
        int written = 0;
        rest = channels;
        for (int i = 0; missing < 0 && i < count; i++, rest &= rest - 1) {
            if ((codes[i] & BitWriter.COUNT_MASK) == 0) {
                out.writeCodes(codes, written, i);
                write(out, slots[firstChannel + Long.numberOfTrailingZeros(rest)], encoder);
                written = i + 1;
            }
        }
        out.writeCodes(codes, written, count);
    }

    void write(BitWriter out, int slot, RowEncoder encoder) {
        if (entries[slot] == 0) {
            encoder.encode(scratch.clear(), slot);
            keepScratch(slot);
        }
        int entry = entries[slot];
        long code = (entry & BitWriter.COUNT_MASK) != 0
                ? Integer.toUnsignedLong(entry)
                : longer.getLong((entry >>> BitWriter.COUNT_BITS) - 1);
        if ((code & BitWriter.COUNT_MASK) != 0) {
            out.writeCode(code);
        } else {
            out.writeBits(longest.array(), (int) (code >>> 32), (int) code >>> BitWriter.COUNT_BITS);
        }
    }

    /** See {@link Prefetch}. */
    long prefetch(int slot) {
        return entries[slot];
    }

    private void keepScratch(int slot) {
        int bits = scratch.bitLength();
        if (bits > 0 && bits <= BitWriter.MAX_WRITE_BITS) {
            put(slot, scratch.asLong() << BitWriter.COUNT_BITS | bits);
        } else {
            entries[slot] = addLonger((long) longest.byteLength() << 32 | (long) bits << BitWriter.COUNT_BITS);
            longest.writeBytes(scratch.array(), 0, scratch.byteLength());
        }
    }

    private int addLonger(long update) {
        longer.addLong(update);
        return longer.size() << BitWriter.COUNT_BITS;
    }
}
