package io.throng.base.internal.counters;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The counts of one engine, gateway or client. Only its own thread may touch them. */
public final class Counters {
    private final Map<Counter, long[]> counts = new HashMap<>();

    public void add(Counter counter) {
        add(counter, 1);
    }

    public void add(Counter counter, long amount) {
        if (amount != 0) {
            counts.computeIfAbsent(counter, unused -> new long[1])[0] += amount;
        }
    }

    public void addAll(Counters other) {
        other.counts.forEach((counter, count) -> add(counter, count[0]));
    }

    public long get(Counter counter) {
        long[] count = counts.get(counter);
        return count == null ? 0 : count[0];
    }

    /** A copy of the counts that are not zero, by label. */
    public Map<String, Long> snapshot() {
        Map<String, Long> snapshot = new TreeMap<>();
        counts.forEach((counter, count) -> snapshot.put(counter.label(), count[0]));
        return snapshot;
    }
}
