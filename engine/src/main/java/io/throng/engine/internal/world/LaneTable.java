package io.throng.engine.internal.world;

import io.throng.link.internal.batch.DownlinkWriter;
import java.util.Arrays;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;

/**
 * The lanes of every published actor, as they are and as the gateways know them, in one flat array. A write is copied here
 * while its actor is in the cache, so the end of the tick finds what has changed without visiting any actor again.
 */
final class LaneTable {
    // A row is these, then the present lanes, then the published ones.
    private static final int SLOT = 0;
    private static final int LANES = 1;
    private static final int REWOUND_LANES = 2;
    private static final int IS_CHANGED = 3;
    private static final int HEADER = 4;

    private final Int2ObjectHashMap<IntArrayList> freeByLanes = new Int2ObjectHashMap<>();
    private final IntArrayList changed = new IntArrayList();
    private int[] rows = new int[1024];
    private int used;

    /** Returns the actor's row. {@code rewoundLanes} of its lanes go into the history. */
    int add(int slot, int[] lanes, int rewoundLanes) {
        IntArrayList free = freeByLanes.get(lanes.length);
        int row = free == null || free.isEmpty() ? extend(HEADER + 2 * lanes.length) : free.popInt();
        rows[row + SLOT] = slot;
        rows[row + LANES] = lanes.length;
        rows[row + REWOUND_LANES] = rewoundLanes;
        System.arraycopy(lanes, 0, rows, row + HEADER, lanes.length);
        System.arraycopy(lanes, 0, rows, row + HEADER + lanes.length, lanes.length);
        return row;
    }

    /** Only while it has no change waiting. */
    void remove(int row) {
        freeByLanes
                .computeIfAbsent(rows[row + LANES], unused -> new IntArrayList())
                .addInt(row);
    }

    /** Takes the lanes from {@code first} up to {@code end}. */
    void set(int row, int[] lanes, int first, int end) {
        int[] all = rows;
        for (int lane = first; lane < end; lane++) {
            all[row + HEADER + lane] = lanes[lane];
        }
        if (all[row + IS_CHANGED] == 0) {
            all[row + IS_CHANGED] = 1;
            changed.addInt(row);
        }
    }

    /** See {@link Prefetch}. */
    long prefetch(int row) {
        return (long) rows[row + IS_CHANGED] + rows[row + HEADER + 3];
    }

    /** A rider's lanes are not its pose in the world, so the caller records those again. */
    void drainTo(DownlinkWriter out, History history) {
        int[] all = rows;
        for (int i = 0; i < changed.size(); i++) {
            int row = changed.getInt(i);
            all[row + IS_CHANGED] = 0;
            out.update(all[row + SLOT], all, row + HEADER, all[row + LANES]);
            if (all[row + REWOUND_LANES] > 0) {
                history.record(all[row + SLOT], all, row + HEADER, all[row + REWOUND_LANES]);
            }
        }
        out.endUpdates();
        changed.clear();
    }

    private int extend(int length) {
        used += length;
        if (used + HEADER > rows.length) {
            rows = Arrays.copyOf(rows, used + used / 4 + HEADER);
        }
        return used - length;
    }
}
