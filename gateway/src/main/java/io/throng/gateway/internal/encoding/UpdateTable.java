package io.throng.gateway.internal.encoding;

import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.Arrays;

/**
 * One frame's updates by slot, all in the same form, for clients to share. Nearly all are one {@link Codes code}. The others are encoded
 * when a client first needs them.
 */
final class UpdateTable {
    /** Encodes the update of an actor that has no code. */
    interface RowEncoder {
        void encode(BitWriter out, int slot);
    }

    /**
     * An entry is a code, or 0 if the update has yet to be encoded. Any other has a count of no bits, and above that says which of the
     * {@link #pieces} make up the update.
     */
    private long[] entries = {};

    private long[] pieces = {};
    private int piecesUsed;

    private final BitWriter scratch = new BitWriter();
    private final long[] gathered = new long[GroupCodec.CHANNELS];
    private int frame = -1;

    boolean isOf(int frameNumber) {
        return frame == frameNumber;
    }

    /** Starts a frame, and returns its entries. The caller sets that of each slot in use to the actor's code, or to 0. */
    long[] start(int frameNumber, int slots) {
        frame = frameNumber;
        piecesUsed = 0;
        entries = entries.length < slots ? new long[slots] : entries;
        return entries;
    }

    /**
     * Appends the updates of some channels of a group. This is the gateway's innermost loop. The entries are gathered first, in a
     * loop without a branch, so that their cache misses overlap.
     */
    void write(BitWriter out, int[] slots, int firstChannel, long channels, RowEncoder encoder) {
        long[] table = entries;
        long[] codes = gathered;
        int count = Long.bitCount(channels);
        int missing = 0;
        long rest = channels;
        for (int i = 0; i < count; i++, rest &= rest - 1) {
            long code = table[slots[firstChannel + Long.numberOfTrailingZeros(rest)]];
            codes[i] = code;
            missing |= ((int) code & BitWriter.COUNT_MASK) - 1;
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
            entries[slot] = keepScratch();
        }
        long entry = entries[slot];
        if ((entry & BitWriter.COUNT_MASK) != 0) {
            out.writeCode(entry);
        } else {
            int first = (int) (entry >>> Integer.SIZE) - 1;
            out.writeCodes(pieces, first, first + ((int) entry >>> BitWriter.COUNT_BITS));
        }
    }

    /** See {@link Prefetch}. */
    long prefetch(int slot) {
        return entries[slot];
    }

    private long keepScratch() {
        int count = (scratch.bitLength() + BitWriter.MAX_WRITE_BITS - 1) / BitWriter.MAX_WRITE_BITS;
        if (count == 1) {
            return scratch.asCode(0);
        }
        long entry = (piecesUsed + 1L) << Integer.SIZE | (long) count << BitWriter.COUNT_BITS;
        pieces = piecesUsed + count <= pieces.length ? pieces : Arrays.copyOf(pieces, 2 * (piecesUsed + count));
        for (int i = 0; i < count; i++) {
            pieces[piecesUsed++] = scratch.asCode(i);
        }
        return entry;
    }
}
