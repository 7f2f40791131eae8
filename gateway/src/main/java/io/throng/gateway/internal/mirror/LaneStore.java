package io.throng.gateway.internal.mirror;

import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/**
 * Every actor's row of lanes in one flat array, and copies of that array from about the last second's worth of
 * rounds. Counted in ticks, a late gateway would forget its clients' baselines, and have to encode for each of them. A row stays where
 * it is for its actor's life, so one offset finds it at any tick.
 */
public final class LaneStore {
    private static final int TICKS_INDEXED = 1024;

    private final int[][] history;
    private final int[] ticks;

    /** By the low bits of a tick, where in the history it was put. */
    private final byte[] places = new byte[TICKS_INDEXED];

    private final IntArrayList[] freeRowsByType;
    private int[] current = new int[1024];
    private int used;
    private int newest;
    private boolean isNewestKept;

    LaneStore(int types, int tickHz) {
        int depth = Math.min(64, Math.max(16, 2 * Integer.highestOneBit(tickHz)));
        history = new int[depth][0];
        ticks = new int[depth];
        Arrays.fill(ticks, -1);
        freeRowsByType = new IntArrayList[types];
        Arrays.setAll(freeRowsByType, unused -> new IntArrayList());
    }

    public int[] current() {
        return current;
    }

    public boolean remembers(int tick) {
        return tick >= 0 && ticks[place(tick)] == tick;
    }

    /** The lanes as they were at a tick that it {@link #remembers}. */
    public int[] at(int tick) {
        return history[place(tick)];
    }

    int depth() {
        return ticks.length;
    }

    /** Where in the history a tick is. */
    int place(int tick) {
        return places[tick & (TICKS_INDEXED - 1)];
    }

    int allocate(int type, int lanes) {
        IntArrayList free = freeRowsByType[type];
        if (!free.isEmpty()) {
            return free.popInt();
        }
        used += lanes;
        if (used > current.length) {
            current = Arrays.copyOf(current, used + used / 4);
        }
        return used - lanes;
    }

    void free(int type, int row) {
        freeRowsByType[type].addInt(row);
    }

    /** The present tick is being packed, so it may become a baseline. Otherwise the next takes its place. */
    public void keep() {
        isNewestKept = true;
    }

    void remember(int tick) {
        int index = isNewestKept ? (newest + 1) & (ticks.length - 1) : newest;
        newest = index;
        isNewestKept = false;
        places[tick & (TICKS_INDEXED - 1)] = (byte) index;
        if (history[index].length < used) {
            history[index] = new int[current.length];
        }
        System.arraycopy(current, 0, history[index], 0, used);
        ticks[index] = tick;
    }
}
