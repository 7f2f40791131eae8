package io.throng.gateway.internal.encoding;

import static io.throng.model.internal.bits.BitWriter.COUNT_BITS;
import static io.throng.model.internal.bits.BitWriter.COUNT_MASK;

import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.Codes;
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

    /** The index of slot 0 among the entries. Before it is that of {@link ChannelTable#NO_SLOT}, a code of no bits. */
    static final int FIRST = -ChannelTable.NO_SLOT;

    /** No code has this count. The rest of such an entry says which of the {@link #pieces} make up the update. */
    private static final int IN_PIECES = BitWriter.MAX_WRITE_BITS + 1;

    /** An entry is a code, {@link #IN_PIECES}, or {@link Codes#TOO_LONG} if the update has yet to be encoded. */
    private long[] entries = {};

    private long[] pieces = {};
    private int piecesUsed;
    private final BitWriter scratch = new BitWriter();
    private int frame = -1;

    boolean isOf(int frameNumber) {
        return frame == frameNumber;
    }

    /** Starts a frame, and returns its entries. The caller sets that of each slot in use to the actor's code. */
    long[] start(int frameNumber, int slots) {
        frame = frameNumber;
        piecesUsed = 0;
        entries = entries.length < FIRST + slots ? new long[FIRST + slots] : entries;
        return entries;
    }

    /** Starts a frame in which nothing has been encoded. */
    void startEmpty(int frameNumber, int slots) {
        Arrays.fill(start(frameNumber, slots), FIRST, FIRST + slots, Codes.TOO_LONG);
    }

    /** Appends the updates of the channels {@code from} up to {@code to}. This is the gateway's innermost loop. */
    void write(BitWriter out, int[] slots, int from, int to, RowEncoder encoder) {
        for (int at = from; (at = out.writeCodes(entries, FIRST, slots, at, to)) < to; at++) {
            write(out, slots[at], encoder);
        }
    }

    void write(BitWriter out, int slot, RowEncoder encoder) {
        if (entries[FIRST + slot] == Codes.TOO_LONG) {
            encoder.encode(scratch.clear(), slot);
            entries[FIRST + slot] = keepScratch();
        }
        long entry = entries[FIRST + slot];
        if ((entry & COUNT_MASK) != IN_PIECES) {
            out.writeCode(entry);
            return;
        }
        int first = (int) (entry >>> Integer.SIZE);
        for (int i = 0; i < (int) entry >>> COUNT_BITS; i++) {
            out.writeCode(pieces[first + i]);
        }
    }

    private long keepScratch() {
        int count = (scratch.bitLength() + BitWriter.MAX_WRITE_BITS - 1) / BitWriter.MAX_WRITE_BITS;
        if (count == 1) {
            return scratch.asCode(0);
        }
        long entry = (long) piecesUsed << Integer.SIZE | (long) count << COUNT_BITS | IN_PIECES;
        pieces = piecesUsed + count <= pieces.length ? pieces : Arrays.copyOf(pieces, 2 * (piecesUsed + count));
        for (int i = 0; i < count; i++) {
            pieces[piecesUsed++] = scratch.asCode(i);
        }
        return entry;
    }
}
