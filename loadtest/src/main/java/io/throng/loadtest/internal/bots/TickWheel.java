package io.throng.loadtest.internal.bots;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * A timing wheel with a period of one tick. Everything on it repeats with that period, so each entry keeps the slot of its
 * phase for life, and a tick costs no reordering.
 */
final class TickWheel<T> {
    private static final int SLOTS = 256;

    private final List<List<T>> slots = new ArrayList<>();
    private final long tickNs;
    private final long originNs;
    private long current;

    TickWheel(long tickNs, long nowNs) {
        this.tickNs = tickNs;
        originNs = nowNs;
        for (int i = 0; i < SLOTS; i++) {
            slots.add(new ArrayList<>());
        }
    }

    void add(T entry, long firstDueNs) {
        slots.get(Math.floorMod(slotAt(firstDueNs), SLOTS)).add(entry);
    }

    /**
     * Visits each entry whose slot the wheel has touched since the last call, once at most however long ago that was.
     * The visitor checks whether its entry is due, and returns false to take it off the wheel.
     */
    void advance(long nowNs, Predicate<T> visitor) {
        long last = slotAt(nowNs);
        for (long slot = current; slot <= last && slot < current + SLOTS; slot++) {
            List<T> entries = slots.get(Math.floorMod(slot, SLOTS));
            for (int i = 0; i < entries.size(); i++) {
                if (!visitor.test(entries.get(i))) {
                    entries.remove(i--);
                }
            }
        }
        current = last;
    }

    private long slotAt(long timeNs) {
        return Math.floorDiv((timeNs - originNs) * SLOTS, tickNs);
    }
}
