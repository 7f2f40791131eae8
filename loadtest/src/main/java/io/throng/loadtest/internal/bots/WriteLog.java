package io.throng.loadtest.internal.bots;

import io.throng.base.internal.memory.Prefetch;
import io.throng.model.Vector3;
import java.util.Arrays;

/**
 * Where a bot has lately moved its avatar, and when each move was due. Other bots find a position here to learn how
 * old it is, so measuring adds nothing to what is sent.
 */
final class WriteLog {

    private static final int SIZE = 256;

    private final int[] positions = new int[SIZE * 3];
    private final long[] dueNs = new long[SIZE];
    private long count;

    /** Reads where the next write goes. See {@link Prefetch}. */
    long prefetch() {
        return positions[index(count) * 3] + positions[index(count + SIZE - 1) * 3] + dueNs[index(count)];
    }

    /** Skips a write that leaves the position unchanged, since no viewer could notice it. */
    void add(int[] fields, long writeDueNs) {
        if (count == 0 || !isAt(count - 1, fields)) {
            System.arraycopy(fields, 0, positions, index(count) * 3, 3);
            dueNs[index(count++)] = writeDueNs;
        }
    }

    /** The number of the oldest write that is still kept. */
    long oldest() {
        return Math.max(0, count - SIZE);
    }

    /** The number of the last write, or -1. */
    long newest() {
        return count - 1;
    }

    /** In the foreground's units. */
    Vector3 position(long write) {
        int at = index(write) * 3;
        return new Vector3(positions[at], positions[at + 1], positions[at + 2]);
    }

    long dueNs(long write) {
        return dueNs[index(write)];
    }

    private boolean isAt(long write, int[] fields) {
        return Arrays.equals(positions, index(write) * 3, index(write) * 3 + 3, fields, 0, 3);
    }

    private static int index(long write) {
        return (int) (write % SIZE);
    }
}
