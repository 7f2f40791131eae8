package io.throng.protocol.internal.events;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.ByteSink;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.Origin;

/**
 * Writes the events that are lists: entries that each follow a set bit, until a clear one.
 * {@link EventReader} reads them. One thread.
 */
public final class EventWriter {
    static final int GAP_ORDER = 2;

    /** A longer list continues in another event, since a roster or a foreground's blobs could outgrow any one event. */
    private static final int SPLIT_BYTES = 4096;

    private final BitWriter out = new BitWriter();
    private final BitWriter header = new BitWriter();
    private ByteSink sink = (bunch, offset, length) -> {};
    private Origin origin = new Origin();
    private int slotBits;
    private int next;

    public void beginSpawns(ByteSink target) {
        begin(target, Events.SPAWNS);
    }

    /** @param row the actor's background fields, at that level's precision */
    public void spawn(int slot, int generation, int type, ActorCodec codec, int[] row) {
        entry(slot, 0);
        out.writeGolomb(generation, 1);
        out.writeGolomb(type, 0);
        codec.writeAbsolute(out, row, 0);
    }

    /**
     * @param near must not change until the event has ended
     * @param slots more than any slot that will be named
     */
    public void beginOpens(ByteSink target, Level level, Origin near, int slots) {
        begin(target, Events.OPENS);
        origin = near;
        slotBits = Shape.bitsFor(slots - 1);
        Levels.write(header, level);
        header.writeInt(slotBits, 5);
        near.write(header);
    }

    public void open(int channel, int slot, ActorCodec codec, int[] row) {
        entry(channel, GAP_ORDER);
        out.writeInt(slot, slotBits);
        codec.writeAbsolute(out, row, 0, origin);
    }

    public void beginBlobs(ByteSink target) {
        begin(target, Events.BLOBS);
    }

    public void blob(int foregroundChannel, int index, byte[] value) {
        entry(foregroundChannel, GAP_ORDER);
        out.writeGolomb(index, 0);
        out.writeBlob(value);
    }

    public void beginStrings(ByteSink target) {
        begin(target, Events.STRINGS);
    }

    /** @param index the string's index among its type's blobs */
    public void string(int slot, int index, byte[] value) {
        entry(slot, 0);
        out.writeGolomb(index, 0);
        out.writeBlob(value);
    }

    /** Writes at once, apart from any list. */
    public static void array(ByteSink target, int foregroundChannel, int index, byte[] patch) {
        var bunch = new BitWriter();
        bunch.writeInt(Events.ARRAY, 8);
        bunch.writeVarint(foregroundChannel);
        bunch.writeVarint(index);
        bunch.writeBytes(patch, 0, patch.length);
        target.accept(bunch.array(), 0, bunch.byteLength());
    }

    public void beginCloses(ByteSink target, Level level) {
        begin(target, Events.CLOSES);
        Levels.write(header, level);
    }

    public void close(int channel) {
        entry(channel, GAP_ORDER);
    }

    public void beginDestroys(ByteSink target) {
        begin(target, Events.DESTROYS);
    }

    public void slot(int slot) {
        entry(slot, GAP_ORDER);
    }

    /** Ends a list. An empty one writes nothing. */
    public void end() {
        if (out.bitLength() > 0) {
            out.writeBit(false);
            sink.accept(out.array(), 0, out.byteLength());
            out.clear();
        }
    }

    private void begin(ByteSink target, int kind) {
        sink = target;
        header.clear().writeInt(kind, 8);
    }

    /** Starts an entry with its slot or channel, as the distance from just after the one before. */
    private void entry(int key, int order) {
        if (out.byteLength() > SPLIT_BYTES) {
            end();
        }
        if (out.bitLength() == 0) {
            out.writeBits(header.array(), 0, header.bitLength());
            next = 0;
        }
        // The set bit and the distance go in one write. Even the greatest distance between slots fits.
        out.writeCode(Codes.join(Codes.append(0, 1, 1), Codes.signed(key - next, order)));
        next = key + 1;
    }
}
