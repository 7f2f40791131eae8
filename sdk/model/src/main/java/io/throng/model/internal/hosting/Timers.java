package io.throng.model.internal.hosting;

import static java.util.Objects.requireNonNull;

import io.throng.model.Timer;
import java.time.Duration;
import java.util.Comparator;
import java.util.TreeSet;

/** Actions waiting on game time. Those due together run in the order that they were set. */
public final class Timers {
    /**
     * When a timer runs, which is all that another engine needs to carry it on.
     *
     * @param periodNs 0 unless it repeats
     * @param order decides between timers that are due together
     */
    public record Setting(long dueNs, long periodNs, long order) {}

    /** One waiting action. */
    public final class Entry implements Timer {
        private final Runnable action;
        private final long periodNs;
        private final long order;
        private long dueNs;
        private boolean isCancelled;

        private Entry(Setting setting, Runnable action) {
            this.action = action;
            dueNs = setting.dueNs;
            periodNs = setting.periodNs;
            order = setting.order;
        }

        @Override
        public void cancel() {
            guard.checkThread();
            isCancelled = true;
            waiting.remove(this);
        }

        public boolean repeats() {
            return periodNs > 0;
        }

        public Duration remaining() {
            return Duration.ofNanos(Math.max(0, dueNs - nowNs));
        }

        public Setting setting() {
            return new Setting(dueNs, periodNs, order);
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

    public Entry add(Duration delay, boolean repeats, Runnable action) {
        guard.checkThread();
        if (delay.isNegative() || (repeats && delay.isZero()) || delay.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("a timer cannot " + (repeats ? "repeat every " : "wait ") + delay);
        }
        // At least 1 ns ahead, so that an action that sets itself again cannot keep one tick going for ever.
        return restore(
                new Setting(nowNs + Math.max(1, delay.toNanos()), repeats ? delay.toNanos() : 0, lastOrder + 1),
                requireNonNull(action, "action"));
    }

    /** Adds a timer as another engine had set it. */
    public Entry restore(Setting setting, Runnable action) {
        var entry = new Entry(setting, action);
        lastOrder = Math.max(lastOrder, setting.order);
        waiting.add(entry);
        return entry;
    }

    /** Moves the time on without running anything. */
    public void setTime(long timeNs) {
        nowNs = timeNs;
    }

    /** Runs what is due by this game time. A repeating timer keeps its phase, and runs at most once for each call. */
    public void advanceTo(long timeNs) {
        nowNs = timeNs;
        while (!waiting.isEmpty() && waiting.first().dueNs <= nowNs) {
            Entry entry = requireNonNull(waiting.pollFirst());
            if (entry.repeats()) {
                entry.dueNs += ((nowNs - entry.dueNs) / entry.periodNs + 1) * entry.periodNs;
            }
            guard.run("a timer", entry.action);
            if (entry.repeats() && !entry.isCancelled) {
                waiting.add(entry);
            }
        }
    }
}
