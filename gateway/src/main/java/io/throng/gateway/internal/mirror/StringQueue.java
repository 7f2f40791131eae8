package io.throng.gateway.internal.mirror;

import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * The actors whose midground or background strings have changed, and wait to be sent again. Such a change goes reliably to a whole
 * crowd, so changes are let out only at the background's rate, and within a sixteenth of a client's budget. An actor that keeps
 * changing its name therefore takes one place in the queue, and only its latest name is sent.
 */
final class StringQueue {
    private static final int BUDGET_DIVISOR = 16;
    private static final int ENTRY_BYTES = 3;

    private final Mirror mirror;
    private final Set<Integer> waiting = new LinkedHashSet<>();
    private final int periodTicks;
    private final long bytesPerPeriod;
    private int nextTick;

    StringQueue(Mirror mirror) {
        this.mirror = mirror;
        ReplicationSettings settings = mirror.description().settings();
        periodTicks = Math.max(1, settings.tickHz() / settings.background().rateHz());
        bytesPerPeriod = settings.budgetKbps() * (1000L / Byte.SIZE) * periodTicks / settings.tickHz() / BUDGET_DIVISOR;
    }

    void add(int slot) {
        waiting.add(slot);
    }

    boolean contains(int slot) {
        return waiting.contains(slot);
    }

    /** Returns whether the slot was waiting. */
    boolean remove(int slot) {
        return !waiting.isEmpty() && waiting.remove(slot);
    }

    /** Gives {@code due} the slots to send on the mirror's present tick. */
    void takeDue(IntConsumer due) {
        if (waiting.isEmpty() || mirror.tick() < nextTick) {
            return;
        }
        nextTick = mirror.tick() + periodTicks;
        Iterator<Integer> oldestFirst = waiting.iterator();
        for (long bytes = 0; bytes <= bytesPerPeriod && oldestFirst.hasNext(); ) {
            int slot = oldestFirst.next();
            oldestFirst.remove();
            due.accept(slot);
            ActorType type = mirror.type(slot);
            for (int index = 0; index < type.blobs(); index++) {
                bytes += type.blob(index).isCrowdString() ? ENTRY_BYTES + mirror.blobs(slot)[index].length : 0;
            }
        }
    }
}
