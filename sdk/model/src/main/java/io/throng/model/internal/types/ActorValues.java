package io.throng.model.internal.types;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.memory.Hot;
import io.throng.model.internal.arrays.Elements;
import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.ValueCodec;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The values of one actor, laid out as its {@link ActorType} says. A blob's bytes are replaced, never changed. */
public final class ActorValues {
    private static final byte[] EMPTY = {};
    private static final byte[][] NO_BLOBS = {};
    private static final Elements[] NO_ARRAYS = {};

    public final ActorType type;

    @Hot
    public final int[] fields;

    public final byte[][] blobs;
    public final Elements[] arrays;

    public ActorValues(ActorType type) {
        this.type = type;
        fields = new int[type.fields()];
        blobs = type.blobs() == 0 ? NO_BLOBS : new byte[type.blobs()][];
        arrays = type.arrays() == 0 ? NO_ARRAYS : new Elements[type.arrays()];
        Arrays.fill(blobs, EMPTY);
        Arrays.setAll(arrays, unused -> new Elements());
    }

    /** Clears the values that a condition hides from an owner, or from a non-owner. Group properties are left alone. */
    public void clearHidden(boolean isOwner) {
        for (int index = 0; index < blobs.length; index++) {
            blobs[index] = type.blob(index).isVisible(isOwner, true) ? blobs[index] : EMPTY;
        }
        for (int index = 0; index < arrays.length; index++) {
            if (!type.array(index).isVisible(isOwner, true)) {
                arrays[index].assign(List.of());
            }
        }
    }

    public ActorValues copy() {
        var copy = new ActorValues(type);
        System.arraycopy(fields, 0, copy.fields, 0, fields.length);
        System.arraycopy(blobs, 0, copy.blobs, 0, blobs.length);
        Arrays.setAll(copy.arrays, index -> arrays[index].copy());
        return copy;
    }

    public void copyProperty(int property, ActorValues source) {
        int start = type.start(property);
        switch (type.storage(property)) {
            case FIELDS -> System.arraycopy(source.fields, start, fields, start, type.end(property) - start);
            case BLOB -> blobs[start] = source.blobs[start];
            case ARRAY -> arrays[start].assign(source.arrays[start].asList());
        }
    }

    /** Copies the movement, with its parent and its count of teleports. */
    public void copyMovement(ActorValues source) {
        System.arraycopy(source.fields, 0, fields, 0, type.movementFields());
        if (type.parentField() >= 0) {
            fields[type.parentField()] = source.parentKey();
        }
        if (type.teleportsField() >= 0) {
            fields[type.teleportsField()] = source.teleports();
        }
    }

    /** The {@link Poses#key} of the actor's parent, or 0 if the actor is not attached. */
    public int parentKey() {
        return type.parentField() < 0 ? 0 : fields[type.parentField()];
    }

    /** How often the actor has teleported, modulo {@link Poses#TELEPORT_COUNTS}. */
    public int teleports() {
        return type.teleportsField() < 0 ? 0 : fields[type.teleportsField()];
    }

    /** Whether a property has changed since {@code earlier} was copied from these values. */
    public boolean differs(int property, ActorValues earlier) {
        int start = type.start(property);
        int end = type.end(property);
        return switch (type.storage(property)) {
            case FIELDS -> !Arrays.equals(fields, start, end, earlier.fields, start, end);
            case BLOB -> !Arrays.equals(blobs[start], earlier.blobs[start]);
            case ARRAY -> arrays[start].version() != earlier.arrays[start].version();
        };
    }

    /** Writes a presence bit for every property, each followed by its whole value if chosen. */
    public void write(BitWriter out, IntPredicate chosen) {
        write(out, chosen, false, null);
    }

    /** Reads what {@link #write} wrote, and sets {@code present} to the properties that it held. */
    public void read(BitReader in, BitSet present) {
        read(in, present, false);
    }

    /** As {@link #write}, but an array is a patch for a receiver that holds {@code earlier}. */
    public void writePatch(BitWriter out, IntPredicate chosen, @Nullable ActorValues earlier) {
        write(out, chosen, true, earlier);
    }

    public void readPatch(BitReader in) {
        read(in, new BitSet(), true);
    }

    /** A property other than an array, as its {@link ValueCodec} would encode it. */
    public byte[] encoded(int property) {
        if (type.storage(property) == Storage.BLOB) {
            return blobs[type.start(property)];
        }
        var out = new BitWriter();
        writeFields(out, property);
        return out.toBytes();
    }

    public void setEncoded(int property, byte[] encoded) {
        if (type.storage(property) == Storage.BLOB) {
            blobs[type.start(property)] = encoded;
        } else {
            readFields(new BitReader().wrap(encoded), property);
        }
    }

    /** Reads one property's value as {@link #write} wrote it. */
    public void readValue(BitReader in, int property) {
        readValue(in, property, false);
    }

    /** Writes one property's value as {@link #writePatch} would, with an array whole. */
    public void writeWholePatch(BitWriter out, int property) {
        writeValue(out, property, true, null);
    }

    private void write(BitWriter out, IntPredicate chosen, boolean isPatch, @Nullable ActorValues earlier) {
        for (int property = 0; property < type.properties().size(); property++) {
            boolean present = chosen.test(property);
            out.writeBit(present);
            if (present) {
                writeValue(out, property, isPatch, earlier);
            }
        }
    }

    private void writeValue(BitWriter out, int property, boolean isPatch, @Nullable ActorValues earlier) {
        switch (type.storage(property)) {
            case FIELDS -> writeFields(out, property);
            case BLOB -> out.writeBlob(blobs[type.start(property)]);
            case ARRAY -> writeArray(out, type.start(property), isPatch, earlier);
        }
    }

    private void writeArray(BitWriter out, int index, boolean isPatch, @Nullable ActorValues earlier) {
        if (isPatch) {
            type.patches(index).write(out, arrays[index], earlier == null ? null : earlier.arrays[index]);
        } else {
            type.patches(index).writeWhole(out, arrays[index]);
        }
    }

    private void read(BitReader in, BitSet present, boolean isPatch) {
        present.clear();
        for (int property = 0; property < type.properties().size(); property++) {
            if (in.readBit()) {
                present.set(property);
                readValue(in, property, isPatch);
            }
        }
    }

    private void readValue(BitReader in, int property, boolean isPatch) {
        switch (type.storage(property)) {
            case FIELDS -> readFields(in, property);
            case BLOB -> blobs[type.start(property)] = in.readBlob();
            case ARRAY -> readArray(in, type.start(property), isPatch);
        }
    }

    private void readArray(BitReader in, int index, boolean isPatch) {
        if (isPatch) {
            type.patches(index).apply(in, arrays[index]);
        } else {
            type.patches(index).readWhole(in, arrays[index]);
        }
    }

    private void readFields(BitReader in, int property) {
        for (int field = type.start(property); field < type.end(property); field++) {
            fields[field] = in.readInt(type.fieldBits(field));
        }
    }

    private void writeFields(BitWriter out, int property) {
        for (int field = type.start(property); field < type.end(property); field++) {
            out.writeInt(fields[field], type.fieldBits(field));
        }
    }
}
