package io.throng.gateway.internal.mirror;

import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/**
 * Every actor's row of fields, in one flat array. A row never moves during its actor's life, so the same offset finds the row in every
 * copy of the array.
 */
public final class FieldStore {
    private final IntArrayList[] freeRowsByType;
    private int[] current = new int[1024];
    private int used;

    FieldStore(int types) {
        freeRowsByType = new IntArrayList[types];
        Arrays.setAll(freeRowsByType, unused -> new IntArrayList());
    }

    public int[] current() {
        return current;
    }

    int allocate(int type, int fields) {
        IntArrayList free = freeRowsByType[type];
        if (!free.isEmpty()) {
            return free.popInt();
        }
        used += fields;
        if (used > current.length) {
            current = Arrays.copyOf(current, used + used / 4);
        }
        return used - fields;
    }

    void free(int type, int row) {
        freeRowsByType[type].addInt(row);
    }

    /** Copies every row into {@code spare} if that is large enough, or else into a new array. */
    int[] copy(int[] spare) {
        int[] copy = spare.length < used ? new int[current.length] : spare;
        System.arraycopy(current, 0, copy, 0, used);
        return copy;
    }
}
