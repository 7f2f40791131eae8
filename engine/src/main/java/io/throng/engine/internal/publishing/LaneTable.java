package io.throng.engine.internal.publishing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.engine.internal.actors.History;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.internal.types.ActorType;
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
    private static final int FLAGS = 3;
    private static final int HEADER = 4;

    private static final int CAN_MOVE = 1;
    private static final int IS_CHANGED = 2;

    /** Something has been written that a move does not carry. */
    private static final int HAS_MORE = 4;

    private static final int MOVE_LANES = ActorType.YAW + 1;

    private final Int2ObjectHashMap<IntArrayList> freeByLanes = new Int2ObjectHashMap<>();
    private final IntArrayList changed = new IntArrayList();
    private final IntArrayList withMore = new IntArrayList();
    private int[] rows = new int[1024];
    private int used;

    /** Returns the actor's row. {@code rewoundLanes} of its lanes go into the history. */
    int add(int slot, int[] lanes, boolean canMove, int rewoundLanes) {
        IntArrayList free = freeByLanes.get(lanes.length);
        int row = free == null || free.isEmpty() ? extend(HEADER + 2 * lanes.length) : free.popInt();
        rows[row + SLOT] = slot;
        rows[row + LANES] = lanes.length;
        rows[row + REWOUND_LANES] = rewoundLanes;
        rows[row + FLAGS] = canMove ? CAN_MOVE : 0;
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
        int flags = all[row + FLAGS];
        all[row + FLAGS] = flags | IS_CHANGED | ((flags & CAN_MOVE) == 0 || end > MOVE_LANES ? HAS_MORE : 0);
        if ((flags & IS_CHANGED) == 0) {
            changed.addInt(row);
        }
    }

    /** See {@link Prefetch}. */
    long prefetch(int row) {
        return (long) rows[row + FLAGS] + rows[row + HEADER + 3];
    }

    /** A rider's lanes are not its pose in the world, so the caller records those again. */
    void drainTo(DownlinkWriter out, History history) {
        int[] all = rows;
        for (int i = 0; i < changed.size(); i++) {
            int row = changed.getInt(i);
            int flags = all[row + FLAGS];
            all[row + FLAGS] = flags & CAN_MOVE;
            if ((flags & CAN_MOVE) != 0) {
                writeMove(out, all[row + SLOT], row + HEADER, row + HEADER + all[row + LANES]);
            }
            if ((flags & HAS_MORE) != 0) {
                withMore.addInt(row);
            }
            if (all[row + REWOUND_LANES] > 0) {
                history.record(all[row + SLOT], all, row + HEADER, all[row + REWOUND_LANES]);
            }
        }
        out.endMoves();
        for (int i = 0; i < withMore.size(); i++) {
            int row = withMore.getInt(i);
            out.update(all[row + SLOT], all, row + HEADER, all[row + LANES]);
        }
        out.endUpdates();
        changed.clear();
        withMore.clear();
    }

    private void writeMove(DownlinkWriter out, int slot, int present, int published) {
        int[] all = rows;
        int x = all[present];
        int y = all[present + 1];
        int z = all[present + 2];
        int yaw = all[present + 3];
        if (((x ^ all[published]) | (y ^ all[published + 1]) | (z ^ all[published + 2]) | (yaw ^ all[published + 3]))
                != 0) {
            all[published] = x;
            all[published + 1] = y;
            all[published + 2] = z;
            all[published + 3] = yaw;
            out.move(slot, x, y, z, yaw);
        }
    }

    private int extend(int length) {
        used += length;
        if (used + HEADER > rows.length) {
            rows = Arrays.copyOf(rows, used + used / 4 + HEADER);
        }
        return used - length;
    }
}
