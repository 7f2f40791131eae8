package io.throng.protocol.internal.packet;

import java.util.Arrays;

/** A set of stream offsets, as sorted half-open ranges that do not touch. It is meant to hold few. */
final class RangeSet {
    private static final long[] NONE = {};

    private long[] bounds = NONE;
    private int count;

    int count() {
        return count;
    }

    long firstStart() {
        return bounds[0];
    }

    long firstEnd() {
        return bounds[1];
    }

    void add(long start, long end) {
        int first = 0;
        while (first < count && bounds[2 * first + 1] < start) {
            first++;
        }
        int after = first;
        long mergedStart = start;
        long mergedEnd = end;
        for (; after < count && bounds[2 * after] <= end; after++) {
            mergedStart = Math.min(mergedStart, bounds[2 * after]);
            mergedEnd = Math.max(mergedEnd, bounds[2 * after + 1]);
        }
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length + 4);
        }
        System.arraycopy(bounds, 2 * after, bounds, 2 * first + 2, 2 * (count - after));
        bounds[2 * first] = mergedStart;
        bounds[2 * first + 1] = mergedEnd;
        count += 1 - (after - first);
    }

    void removeBelow(long offset) {
        if (count == 0) {
            return;
        }
        int gone = 0;
        while (gone < count && bounds[2 * gone + 1] <= offset) {
            gone++;
        }
        count -= gone;
        System.arraycopy(bounds, 2 * gone, bounds, 0, 2 * count);
        bounds[0] = Math.max(bounds[0], offset);
    }

    /**
     * Adds a range that ends after {@code offset}. If the set then covers {@code offset}, removes that unbroken run and
     * returns its end. Otherwise returns {@code offset}.
     */
    long addAndTakeFrom(long offset, long start, long end) {
        if (count == 0 && start <= offset) {
            return end;
        }
        add(start, end);
        long runEnd = firstStart() <= offset ? firstEnd() : offset;
        removeBelow(runEnd);
        return runEnd;
    }
}
