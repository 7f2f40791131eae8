package io.throng.model.internal.arrays;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Codes the arrays of one shape: whole, or as the runs of elements that were set, inserted or removed. */
public final class Patches {
    private static final int GAP_ORDER = 3;
    private static final int VARIABLE = -1;

    private final int maxCount;
    private final int elementBits;

    public Patches(Shape array) {
        Shape element = array.parts().get(0);
        maxCount = array.max();
        elementBits = element.isFixedSize() ? element.fieldBits().sum() : VARIABLE;
    }

    /** Encodes the edits since {@code earlier}, a copy of the same list. If that is null, the patch carries the whole list. */
    public byte[] encode(Elements now, @Nullable Elements earlier) {
        var out = new BitWriter();
        write(out, now, earlier);
        return out.toBytes();
    }

    public void write(BitWriter out, Elements now, @Nullable Elements earlier) {
        out.writeBit(earlier == null);
        if (earlier == null) {
            writeWhole(out, now);
            return;
        }
        byte[] edits = now.editsSince(earlier);
        int index = 0;
        int gap = 0;
        for (int start = 0, end = 0; start < edits.length; start = end) {
            while (end < edits.length && edits[end] == edits[start]) {
                end++;
            }
            int carried = edits[start] == Elements.REMOVED ? 0 : end - start;
            if (edits[start] == Elements.KEPT) {
                gap = carried;
            } else {
                out.writeBit(true);
                out.writeGolomb(gap, GAP_ORDER);
                out.writeInt(edits[start], 2);
                out.writeGolomb(end - start - 1, 0);
                writeElements(out, now.asList().subList(index, index + carried));
                gap = 0;
            }
            index += carried;
        }
        out.writeBit(false);
    }

    public void apply(BitReader in, Elements target) {
        if (in.readBit()) {
            readWhole(in, target);
            return;
        }
        for (int index = 0; in.readBit(); ) {
            index += BitReader.below(in.readGolomb(GAP_ORDER), target.size() - index + 1, "a gap in an array");
            int edit = BitReader.below(in.readInt(2), Elements.KEPT, "an array's edit");
            // Insertions may come before the removals that make room for them.
            int most = edit == Elements.INSERTED ? 2 * maxCount - target.size() : target.size() - index;
            int count = BitReader.below(in.readGolomb(0), most, "the length of an array's edit") + 1;
            if (edit == Elements.REMOVED) {
                target.remove(index, index + count);
            } else if (edit == Elements.INSERTED) {
                target.insert(index, readElements(in, count));
                index += count;
            } else {
                for (byte[] value : readElements(in, count)) {
                    target.set(index++, value);
                }
            }
        }
        checkLimits(target);
    }

    /** Copies a patch that is not the whole list, after its first bit. That needs no list to apply it to. */
    public void copyEdits(BitReader in, BitWriter out) {
        while (in.readBit()) {
            out.writeBit(true);
            out.writeGolomb(in.readGolomb(GAP_ORDER), GAP_ORDER);
            int edit = in.readInt(2);
            int more = in.readGolomb(0);
            out.writeInt(edit, 2);
            out.writeGolomb(more, 0);
            writeElements(out, readElements(in, edit == Elements.REMOVED ? 0 : more + 1));
        }
        out.writeBit(false);
    }

    public void writeWhole(BitWriter out, Elements all) {
        out.writeVarint(all.size());
        writeElements(out, all.asList());
    }

    public void readWhole(BitReader in, Elements target) {
        target.assign(readElements(in, in.readVarint(maxCount + 1, "an array's size")));
        checkLimits(target);
    }

    private void checkLimits(Elements array) {
        BitReader.below(array.size(), maxCount + 1, "an array's size");
        BitReader.below(array.bytes(), Elements.MAX_BYTES + 1, "an array's size in bytes");
    }

    private void writeElements(BitWriter out, List<byte[]> values) {
        for (byte[] value : values) {
            if (elementBits == VARIABLE) {
                out.writeBlob(value);
            } else {
                out.writeBits(value, 0, elementBits);
            }
        }
    }

    private List<byte[]> readElements(BitReader in, int count) {
        if (elementBits == 0) {
            // Zero-width elements take no input, so a hostile count must not be able to allocate memory.
            return Collections.nCopies(count, new byte[0]);
        }
        List<byte[]> values = new ArrayList<>();
        while (values.size() < count) {
            values.add(elementBits == VARIABLE ? in.readBlob() : readFixed(in));
        }
        return values;
    }

    private byte[] readFixed(BitReader in) {
        byte[] value = new byte[(elementBits + 7) / 8];
        for (int i = 0; i < value.length; i++) {
            value[i] = (byte) in.readInt(Math.min(8, elementBits - 8 * i));
        }
        return value;
    }
}
