package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;

/** One frame's absolute rows by slot, each encoded when a client first needs it. A crush needs them by the thousand. */
final class AbsoluteRows {
    private final Mirror mirror;
    private final ActorCodec[] codecs;

    /** For the rows that are too long for two codes. */
    private final UpdateTable longRows = new UpdateTable();

    private final UpdateTable.RowEncoder longRow = this::encodeLongRow;
    private final int[] row = new int[ActorType.MAX_LANES];

    /** Each slot has the code of its position and that of its other lanes. The first is too long until both are known to fit. */
    private long[] codes = {};

    private int frame;
    private long rowsEncoded;

    AbsoluteRows(Mirror mirror, ActorCodec[] codecs) {
        this.mirror = mirror;
        this.codecs = codecs;
    }

    /** The mirror's values must stand until the next frame starts. */
    void start(int frameNumber) {
        frame = frameNumber;
        codes = codes.length < 2 * mirror.capacity() ? new long[2 * mirror.capacity()] : codes;
        Arrays.fill(codes, 0, 2 * mirror.slotLimit(), Codes.TOO_LONG);
    }

    void write(BitWriter out, int slot) {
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

    private boolean tryPacking(int slot) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        long lanes = codec.packLanes(mirror.lanes().current(), mirror.row(slot));
        if (!Codes.fits(lanes)) {
            return false;
        }
        codes[2 * slot] = codec.packPosition(mirror.lanes().current(), mirror.row(slot));
        codes[2 * slot + 1] = lanes;
        rowsEncoded += Codes.fits(codes[2 * slot]) ? 1 : 0;
        return Codes.fits(codes[2 * slot]);
    }

    private void encodeLongRow(BitWriter out, int slot) {
        rowsEncoded++;
        ActorCodec codec = codecs[mirror.typeId(slot)];
        codec.quantise(mirror.lanes().current(), mirror.row(slot), row, 0);
        codec.writeAbsolute(out, row, 0);
    }
}
