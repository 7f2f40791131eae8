package io.throng.gateway.internal.encoding;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.PoseStore;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;

/**
 * One frame's absolute rows by slot, which clients share. An <em>absolute row</em> is an actor's values coded without a baseline.
 *
 * <p>Each row is normally encoded when a client first needs it. When a dense crowd needs thousands, all rows are encoded at once.
 */
final class AbsoluteRows {
    /** Encoding every row in slot order is cheaper once a frame uses more than one row for every this many actors. */
    private static final int ACTORS_PER_USE = 5;

    private static final int NOT_PACKED = -1;

    private final Mirror mirror;
    private final PoseStore poses;
    private final ActorCodec[] codecs;

    /** For the rows that are too long for two codes. */
    private final UpdateTable longRows = new UpdateTable();

    private final UpdateTable.RowEncoder longRow = this::encodeLongRow;
    private final int[] row = new int[ActorType.MAX_FIELDS];

    /** Two codes for each slot: its position, and its other fields. The first is {@link Codes#TOO_LONG} until both are known to fit. */
    private long[] codes = {};

    /** The tick of the latest frame if that frame encoded every row, and otherwise {@link #NOT_PACKED}. */
    private int packedTick = NOT_PACKED;

    private int frame;
    private int uses;
    private long rowsEncoded;

    AbsoluteRows(Mirror mirror, PoseStore poses, ActorCodec[] codecs) {
        this.poses = poses;
        this.mirror = mirror;
        this.codecs = codecs;
    }

    /** Starts a frame. The mirror must not change while rows of this frame are being written. */
    void start(int frameNumber) {
        frame = frameNumber;
        codes = codes.length < 2 * mirror.capacity() ? Arrays.copyOf(codes, 2 * mirror.capacity()) : codes;
        if (uses > mirror.slotLimit() / ACTORS_PER_USE) {
            packAll();
            packedTick = mirror.tick();
        } else {
            Arrays.fill(codes, 0, 2 * mirror.slotLimit(), Codes.TOO_LONG);
            packedTick = NOT_PACKED;
        }
        uses = 0;
    }

    /** Reads what {@link #write} needs. See {@link Prefetch}. */
    long prefetch(int slot) {
        return codes[2 * slot]
                + (packedTick == NOT_PACKED
                        ? mirror.prefetchRow(slot, mirror.fields().current())
                        : 0);
    }

    void write(BitWriter out, int slot) {
        uses++;
        if (Codes.fits(codes[2 * slot]) || tryPacking(slot)) {
            out.writeCode(codes[2 * slot]);
            out.writeCode(codes[2 * slot + 1]);
            return;
        }
        if (!longRows.isOf(frame)) {
            longRows.startEmpty(frame, mirror.capacity());
        }
        longRows.write(out, slot, longRow);
    }

    long rowsEncoded() {
        return rowsEncoded;
    }

    private void packAll() {
        int[] stored = mirror.fields().current();
        int[] steadySince = poses.steadySince();
        int limit = mirror.slotLimit();
        int steady = 0;
        for (int slot = 0; slot < limit; slot++) {
            if (steadySince[slot] < packedTick && Codes.fits(codes[2 * slot])) {
                ActorCodec codec = codecs[mirror.typeId(slot)];
                codes[2 * slot] = codec.packPosition(stored, mirror.row(slot));
                codes[2 * slot + 1] = codec.repackYaw(codes[2 * slot + 1], stored, mirror.row(slot));
                steady += Codes.fits(codes[2 * slot]) ? 1 : 0;
            } else if (mirror.generation(slot) == 0 || !tryPacking(slot)) {
                codes[2 * slot] = Codes.TOO_LONG;
            }
        }
        rowsEncoded += steady;
    }

    private boolean tryPacking(int slot) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        long fields = codec.packFields(mirror.fields().current(), mirror.row(slot));
        if (!Codes.fits(fields)) {
            return false;
        }
        codes[2 * slot] = codec.packPosition(mirror.fields().current(), mirror.row(slot));
        codes[2 * slot + 1] = fields;
        rowsEncoded += Codes.fits(codes[2 * slot]) ? 1 : 0;
        return Codes.fits(codes[2 * slot]);
    }

    private void encodeLongRow(BitWriter out, int slot) {
        rowsEncoded++;
        ActorCodec codec = codecs[mirror.typeId(slot)];
        codec.quantise(mirror.fields().current(), mirror.row(slot), row, 0);
        codec.writeAbsolute(out, row, 0);
    }
}
