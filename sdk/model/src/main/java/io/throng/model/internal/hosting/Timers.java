package io.throng.model.internal.hosting;

import static java.util.Objects.requireNonNull;

import io.throng.model.Timer;
import java.time.Duration;
import java.util.Comparator;
import java.util.TreeSet;

/** Actions waiting on game time. Those due together run in the order that they were set. */
public final class Timers {
    private final class Entry implements Timer {
        final Runnable action;
        final long periodNs;
        final long order = ++lastOrder;
        long dueNs;
        boolean isCancelled;

        Entry(Runnable action, long delayNs, long periodNs) {
            this.action = action;
            this.periodNs = periodNs;
            dueNs = nowNs + delayNs;
        }

        @Override
        public void cancel() {
            guard.checkThread();
            isCancelled = true;
            waiting.remove(this);
        }
    }

    private static final Duration LONGEST = Duration.ofDays(36_500);

    private final GameGuard guard;
    private final TreeSet<Entry> waiting = new TreeSet<>(
            Comparator.<Entry>comparingLong(entry -> entry.dueNs).thenComparingLong(entry -> entry.order));
    private long nowNs;
    private long lastOrder;

    public Timers(GameGuard guard) {
        this.guard = guard;
    }

    public Timer add(Duration delay, boolean repeats, Runnable action) {
        guard.checkThread();
        if (delay.isNegative() || (repeats && delay.isZero()) || delay.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("a timer cannot " + (repeats ? "repeat every " : "wait ") + delay);
        }
        // At least 1 ns ahead, so that an action that sets itself again cannot keep one tick going for ever.
        var entry = new Entry(
                requireNonNull(action, "action"), Math.max(1, delay.toNanos()), repeats ? delay.toNanos() : 0);
        waiting.add(entry);
        return entry;
    }

    /** Runs what is due by this game time. A repeating timer keeps its phase, and runs at most once for each call. */
    public void advanceTo(long timeNs) {
        nowNs = timeNs;
        while (!waiting.isEmpty() && waiting.first().dueNs <= nowNs) {
            Entry entry = requireNonNull(waiting.pollFirst());
            guard.run("a timer", entry.action);
            if (entry.periodNs > 0 && !entry.isCancelled) {
                entry.dueNs += ((nowNs - entry.dueNs) / entry.periodNs + 1) * entry.periodNs;
                waiting.add(entry);
            }
        }
    }
}
