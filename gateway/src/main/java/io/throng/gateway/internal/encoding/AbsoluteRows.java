package io.throng.gateway.internal.encoding;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.PoseStore;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One frame's absolute rows by slot, which clients share. An <em>absolute row</em> is an actor's values coded without a baseline.
 *
 * <p>Each row is normally encoded when a client first needs it. When a dense crowd needs thousands, all rows are encoded at once.
 * All senders may write rows at once, each through a {@link Writer} of its own.
 */
final class AbsoluteRows {
    /** Encoding every row in slot order is cheaper once a frame uses more than one row for every this many actors. */
    private static final int ACTORS_PER_USE = 5;

    private static final int NOT_PACKED = -1;
    private static final VarHandle CODE = MethodHandles.arrayElementVarHandle(long[].class);

    private final Mirror mirror;
    private final PoseStore poses;
    private final ActorCodec[] codecs;

    /** For the rows that are too long for two codes. */
    private final UpdateTable longRows = new UpdateTable();

    private final List<Writer> writers = new ArrayList<>();

    /** Two codes for each slot: its position, and its other fields. The first is {@link Codes#TOO_LONG} until both are known to fit. */
    private long[] codes = {};

    /** The tick of the latest frame if that frame encoded every row, and otherwise {@link #NOT_PACKED}. */
    private int packedTick = NOT_PACKED;

    private int frame;
    private long rowsPacked;

    AbsoluteRows(Mirror mirror, ActorCodecs codecs, Level level) {
        this.mirror = mirror;
        this.codecs = codecs.of(level);
        poses = mirror.poses(level);
    }

    Writer newWriter() {
        var writer = new Writer();
        writers.add(writer);
        return writer;
    }

    /** Starts a frame. The mirror must not change while rows of this frame are being written. */
    void start(int frameNumber) {
        frame = frameNumber;
        codes = codes.length < 2 * mirror.capacity() ? Arrays.copyOf(codes, 2 * mirror.capacity()) : codes;
        int uses = 0;
        for (int i = 0; i < writers.size(); i++) {
            Writer writer = writers.get(i);
            uses += writer.uses;
            writer.uses = 0;
        }
        if (uses > mirror.slotLimit() / ACTORS_PER_USE) {
            packAll();
            packedTick = mirror.tick();
        } else {
            Arrays.fill(codes, 0, 2 * mirror.slotLimit(), Codes.TOO_LONG);
            packedTick = NOT_PACKED;
        }
    }

    /** Reads what {@link Writer#write} needs. See {@link Prefetch}. */
    long prefetch(int slot) {
        return codes[2 * slot]
                + (packedTick == NOT_PACKED
                        ? mirror.prefetchRow(slot, mirror.fields().current())
                        : 0);
    }

    long rowsEncoded() {
        return rowsPacked
                + writers.stream().mapToLong(writer -> writer.rowsEncoded).sum();
    }

    private void packAll() {
        int[] stored = mirror.fields().current();
        int[] steadySince = poses.steadySince();
        int limit = mirror.slotLimit();
        int packed = 0;
        for (int slot = 0; slot < limit; slot++) {
            if (steadySince[slot] < packedTick && Codes.fits(codes[2 * slot])) {
                ActorCodec codec = codecs[mirror.typeId(slot)];
                codes[2 * slot] = codec.packPosition(stored, mirror.row(slot));
                codes[2 * slot + 1] = codec.repackYaw(codes[2 * slot + 1], stored, mirror.row(slot));
            } else if (mirror.generation(slot) == 0 || !tryPacking(slot)) {
                codes[2 * slot] = Codes.TOO_LONG;
            }
            packed += Codes.fits(codes[2 * slot]) ? 1 : 0;
        }
        rowsPacked += packed;
    }

    /** Any sender. The first code is stored last, because it tells the other senders that the second is there. */
    private boolean tryPacking(int slot) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        long fields = codec.packFields(mirror.fields().current(), mirror.row(slot));
        if (!Codes.fits(fields)) {
            return false;
        }
        long position = codec.packPosition(mirror.fields().current(), mirror.row(slot));
        codes[2 * slot + 1] = fields;
        CODE.setRelease(codes, 2 * slot, position);
        return Codes.fits(position);
    }

    /** One sender's access to the rows. */
    final class Writer implements UpdateTable.RowEncoder {
        private final int[] row = new int[ActorType.MAX_FIELDS];
        private final BitWriter scratch = new BitWriter();
        private int uses;
        private long rowsEncoded;

        void write(BitWriter out, int slot) {
            uses++;
            boolean isPacked = Codes.fits((long) CODE.getAcquire(codes, 2 * slot));
            if (isPacked || tryPacking(slot)) {
                rowsEncoded += isPacked ? 0 : 1;
                out.writeCode(codes[2 * slot]);
                out.writeCode(codes[2 * slot + 1]);
                return;
            }
            if (!longRows.isOf(frame)) {
                longRows.startEmptyOnce(frame, mirror.capacity());
            }
            longRows.write(out, slot, this);
        }

        @Override
        public BitWriter encode(int slot) {
            rowsEncoded++;
            ActorCodec codec = codecs[mirror.typeId(slot)];
            codec.quantise(mirror.fields().current(), mirror.row(slot), row, 0);
            codec.writeAbsolute(scratch.clear(), row, 0);
            return scratch;
        }
    }
}
