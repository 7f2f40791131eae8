package io.throng.model.internal.types;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** The values of one actor, laid out as its {@link ActorType} says. A blob's bytes are replaced, never changed. */
public final class ActorValues {
    private static final byte[] EMPTY = {};
    private static final byte[][] NO_BLOBS = {};

    public final ActorType type;
    public final int[] lanes;
    public final byte[][] blobs;

    public ActorValues(ActorType type) {
        this.type = type;
        lanes = new int[type.lanes()];
        blobs = type.blobs() == 0 ? NO_BLOBS : new byte[type.blobs()][];
        Arrays.fill(blobs, EMPTY);
    }

    /** Forgets the values that are not sent to this side, now that it is or is not the owner. */
    public void clearHidden(boolean isOwner) {
        for (int index = 0; index < blobs.length; index++) {
            blobs[index] = type.blob(index).isSentTo(isOwner) ? blobs[index] : EMPTY;
        }
    }

    public ActorValues copy() {
        var copy = new ActorValues(type);
        System.arraycopy(lanes, 0, copy.lanes, 0, lanes.length);
        System.arraycopy(blobs, 0, copy.blobs, 0, blobs.length);
        return copy;
    }

    public void copyProperty(int property, ActorValues source) {
        int start = type.start(property);
        if (type.isBlob(property)) {
            blobs[start] = source.blobs[start];
        } else {
            System.arraycopy(source.lanes, start, lanes, start, type.end(property) - start);
        }
    }

    /** Writes a presence bit for every property, each followed by its whole value if chosen. */
    public void write(BitWriter out, IntPredicate chosen) {
        for (int property = 0; property < type.properties().size(); property++) {
            boolean present = chosen.test(property);
            out.writeBit(present);
            if (present && type.isBlob(property)) {
                out.writeBlob(blobs[type.start(property)]);
            } else if (present) {
                writeLanes(out, property);
            }
        }
    }

    /** Reads what {@link #write} wrote, and sets {@code present} to the properties that it held. */
    public void read(BitReader in, BitSet present) {
        present.clear();
        for (int property = 0; property < type.properties().size(); property++) {
            if (!in.readBit()) {
                continue;
            }
            present.set(property);
            if (type.isBlob(property)) {
                blobs[type.start(property)] = in.readBlob();
            } else {
                readLanes(in, property);
            }
        }
    }

    /** The property as its {@link ValueCodec} would encode it. */
    public byte[] encoded(int property) {
        if (type.isBlob(property)) {
            return blobs[type.start(property)];
        }
        var out = new BitWriter();
        writeLanes(out, property);
        return out.toBytes();
    }

    public void setEncoded(int property, byte[] encoded) {
        if (type.isBlob(property)) {
            blobs[type.start(property)] = encoded;
        } else {
            readLanes(new BitReader().wrap(encoded), property);
        }
    }

    private void readLanes(BitReader in, int property) {
        for (int lane = type.start(property); lane < type.end(property); lane++) {
            lanes[lane] = in.readInt(type.laneBits(lane));
        }
    }

    private void writeLanes(BitWriter out, int property) {
        for (int lane = type.start(property); lane < type.end(property); lane++) {
            out.writeInt(lanes[lane], type.laneBits(lane));
        }
    }
}
