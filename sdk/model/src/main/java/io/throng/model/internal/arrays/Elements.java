package io.throng.model.internal.arrays;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * A list of encoded elements. Each keeps a key for as long as it is in the list, so a list can be compared with an
 * earlier {@link #copy} in one pass, and a removal near the front is one edit rather than thousands.
 */
public final class Elements {
    public static final int MAX_BYTES = 256 * 1024;

    // What became of an element. The last three are wire codes.
    public static final byte KEPT = 3;
    public static final byte SET = 0;
    public static final byte INSERTED = 1;
    public static final byte REMOVED = 2;

    private byte[][] values = {};
    private long[] keys = {};
    private int size;
    private int bytes;
    private long lastKey;
    private long version;

    public int size() {
        return size;
    }

    public int bytes() {
        return bytes;
    }

    /** Rises with every change. */
    public long version() {
        return version;
    }

    /** Do not change the result. */
    public byte[] get(int index) {
        return values[Objects.checkIndex(index, size)];
    }

    public void set(int index, byte[] value) {
        if (!Arrays.equals(get(index), value)) {
            bytes += value.length - values[index].length;
            values[index] = value;
            version++;
        }
    }

    public void insert(int index, List<byte[]> added) {
        Objects.checkIndex(index, size + 1);
        if (size + added.size() > values.length) {
            values = Arrays.copyOf(values, size + size / 2 + added.size());
            keys = Arrays.copyOf(keys, values.length);
        }
        move(index, index + added.size());
        for (int i = 0; i < added.size(); i++) {
            values[index + i] = added.get(i);
            keys[index + i] = ++lastKey;
            bytes += added.get(i).length;
        }
    }

    public void remove(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        for (int i = from; i < to; i++) {
            bytes -= values[i].length;
        }
        move(to, from);
        Arrays.fill(values, size, size + to - from, null);
    }

    /** Replaces the contents, keeping the keys of the elements that are unchanged at the start and at the end. */
    public void assign(List<byte[]> next) {
        int end = size;
        int nextEnd = next.size();
        int start = 0;
        while (start < Math.min(end, nextEnd) && Arrays.equals(values[start], next.get(start))) {
            start++;
        }
        while (start < Math.min(end, nextEnd) && Arrays.equals(values[end - 1], next.get(nextEnd - 1))) {
            end--;
            nextEnd--;
        }
        int shared = Math.min(end, nextEnd);
        for (int i = start; i < shared; i++) {
            set(i, next.get(i));
        }
        remove(shared, end);
        insert(shared, next.subList(shared, nextEnd));
    }

    /** As {@link #assign}, by the fewest edits if those are few enough to search for. */
    public void assignByFewestEdits(List<byte[]> next) {
        byte[] edits = EditScript.between(asList(), next);
        if (edits == null) {
            assign(next);
            return;
        }
        int index = 0;
        for (byte edit : edits) {
            switch (edit) {
                case SET -> set(index, next.get(index));
                case INSERTED -> insert(index, next.subList(index, index + 1));
                case REMOVED -> remove(index, index + 1);
                default -> {}
            }
            index += edit == REMOVED ? 0 : 1;
        }
    }

    /** Valid until the next change. */
    public List<byte[]> asList() {
        return Arrays.asList(values).subList(0, size);
    }

    public Elements copy() {
        var copy = new Elements();
        copy.values = Arrays.copyOf(values, size);
        copy.keys = Arrays.copyOf(keys, size);
        copy.size = size;
        copy.bytes = bytes;
        copy.lastKey = lastKey;
        copy.version = version;
        return copy;
    }

    /** A copy that any other list can be compared with, because the two have no element in common. */
    public Elements unrelatedCopy() {
        Elements copy = copy();
        Arrays.setAll(copy.keys, index -> -1 - index);
        copy.lastKey = 0;
        copy.version = -1;
        return copy;
    }

    /**
     * The edits that turn {@code earlier}, a copy of this list, into this list: one code for each old or inserted element, in
     * order.
     */
    public byte[] editsSince(Elements earlier) {
        byte[] edits = new byte[size + earlier.size];
        int count = 0;
        for (int old = 0, now = 0; old < earlier.size || now < size; ) {
            if (now < size && keys[now] > earlier.lastKey) {
                edits[count++] = INSERTED;
                now++;
            } else if (now == size || keys[now] != earlier.keys[old]) {
                edits[count++] = REMOVED;
                old++;
            } else {
                edits[count++] = Arrays.equals(values[now++], earlier.values[old++]) ? KEPT : SET;
            }
        }
        return Arrays.copyOf(edits, count);
    }

    private void move(int from, int to) {
        if (from != to) {
            System.arraycopy(values, from, values, to, size - from);
            System.arraycopy(keys, from, keys, to, size - from);
            size += to - from;
            version++;
        }
    }
}
