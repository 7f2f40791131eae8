package io.throng.simulator.internal.stage;

import java.util.Comparator;
import java.util.PriorityQueue;

/** What is to happen later, on the simulated clock. */
public final class Agenda {
    private record Item(long dueNs, long order, boolean isRemedy, Runnable deed) {}

    private final PriorityQueue<Item> items =
            new PriorityQueue<>(Comparator.comparingLong(Item::dueNs).thenComparingLong(Item::order));
    private long added;
    private long nowNs;

    /** An action, which is forgotten if the game comes to rest first. */
    public void after(long delayMs, Runnable deed) {
        items.add(new Item(nowNs + delayMs * 1_000_000, added++, false, deed));
    }

    /** The end of a fault, which comes early if the network heals first. */
    public void remedyAfter(long delayMs, Runnable remedy) {
        items.add(new Item(nowNs + delayMs * 1_000_000, added++, true, remedy));
    }

    /** Something to do as the game stops and the network heals. */
    public void atRest(Runnable deed) {
        remedyAfter(Integer.MAX_VALUE, deed);
    }

    public void advance(long timeNs) {
        nowNs = timeNs;
        while (!items.isEmpty() && items.element().dueNs <= nowNs) {
            items.remove().deed.run();
        }
    }

    public void heal() {
        while (!items.isEmpty()) {
            Item item = items.remove();
            if (item.isRemedy) {
                item.deed.run();
            }
        }
    }
}
