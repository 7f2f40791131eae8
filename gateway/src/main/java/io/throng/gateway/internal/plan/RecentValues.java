package io.throng.gateway.internal.plan;

import java.util.Arrays;

/** The last few values of a measurement. Their median ignores a stall, where their mean would not. */
final class RecentValues {
    private final long[] values;
    private final long[] sorted;
    private int next;

    RecentValues(int count, long initial) {
        values = new long[count];
        sorted = new long[count];
        Arrays.fill(values, initial);
    }

    void add(long value) {
        values[next] = value;
        next = (next + 1) % values.length;
    }

    long sum() {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        return sum;
    }

    long median() {
        System.arraycopy(values, 0, sorted, 0, values.length);
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }
}
