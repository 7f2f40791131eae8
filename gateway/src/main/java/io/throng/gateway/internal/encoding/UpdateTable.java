package io.throng.gateway.internal.encoding;

import static io.throng.base.internal.bits.BitWriter.COUNT_MASK;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.protocol.internal.codes.Codes;
import java.util.Arrays;

/**
 * One frame's updates by slot, all against the same baselines, for clients to share. Nearly every update fits in one
 * {@link Codes code}. The longer ones are encoded when a client first needs them.
 */
final class UpdateTable {
    /** Encodes the update of an actor that has no code. */
    interface RowEncoder {
        void encode(BitWriter out, int slot);
    }

    /** A bit count that no code has. It marks an entry whose other bits say which of the {@link #pieces} make up the update. */
    private static final int IN_PIECES = BitWriter.MAX_WRITE_BITS + 1;

    /**
     * By slot: a code's {@link BitWriter#entryOf entry}, or {@link #IN_PIECES}, or {@link Codes#TOO_LONG} if the update is not yet
     * encoded. The last entry stands for {@link ChannelTable#NO_SLOT}, and has no bits.
     */
    private long[] entries = {};

    private long[] pieces = {};
    private int piecesUsed;
    private final BitWriter scratch = new BitWriter();
    private int frame = -1;

    boolean isOf(int frameNumber) {
        return frame == frameNumber;
    }

    /** Starts a frame, and returns its entries. The caller must fill in the entry of every slot in use. */
    long[] start(int frameNumber, int slots) {
        frame = frameNumber;
        piecesUsed = 0;
        entries = entries.length <= slots ? new long[2 * Integer.highestOneBit(slots | 1)] : entries;
        return entries;
    }

    /** Starts a frame in which nothing has been encoded. */
    void startEmpty(int frameNumber, int slots) {
        Arrays.fill(start(frameNumber, slots), 0, slots, Codes.TOO_LONG);
    }

    /** Whether the actor's update has yet to be encoded. */
    boolean lacks(int slot) {
        return entries[slot] == Codes.TOO_LONG;
    }

    /** A code that does not fit leaves the update to be encoded when it is written. */
    void put(int slot, long code) {
        entries[slot] = BitWriter.entryOf(code);
    }

    /** Appends the updates of the first {@code count} channels. This is the gateway's innermost loop. */
    void write(BitWriter out, int[] slots, int count, RowEncoder encoder) {
        for (int at = 0; (at = out.writeEntries(entries, slots, at, count)) < count; at++) {
            write(out, slots[at], encoder);
        }
    }

    void write(BitWriter out, int slot, RowEncoder encoder) {
        if (entries[slot] == Codes.TOO_LONG) {
            encoder.encode(scratch.clear(), slot);
            entries[slot] = keepScratch();
        }
        long entry = entries[slot];
        if ((entry & COUNT_MASK) != IN_PIECES) {
            out.writeEntry(entry);
            return;
        }
        int first = (int) (entry >>> Integer.SIZE);
        for (int i = 0; i < (int) entry >>> Byte.SIZE; i++) {
            out.writeCode(pieces[first + i]);
        }
    }

    private long keepScratch() {
        int count = (scratch.bitLength() + BitWriter.MAX_WRITE_BITS - 1) / BitWriter.MAX_WRITE_BITS;
        if (count == 1) {
            return BitWriter.entryOf(scratch.asCode(0));
        }
        long entry = (long) piecesUsed << Integer.SIZE | (long) count << Byte.SIZE | IN_PIECES;
        pieces = piecesUsed + count <= pieces.length ? pieces : Arrays.copyOf(pieces, 2 * (piecesUsed + count));
        for (int i = 0; i < count; i++) {
            pieces[piecesUsed++] = scratch.asCode(i);
        }
        return entry;
    }
}
