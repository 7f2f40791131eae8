package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.types.ActorId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The actors by slot. A new one takes the lowest free slot, which keeps background pages full. A destroyed one keeps
 * its slot to the end of the tick, and for as long after as a call on it may have to be replayed.
 */
final class ActorTable {
    private final BitSet taken = new BitSet();
    private final List<ServerActor> lingering = new ArrayList<>();
    private @Nullable ServerActor[] slots = new ServerActor[1024];
    private int[] generations = new int[1024];
    private int lowestFree;
    private int live;

    long nextId() {
        int slot = taken.nextClearBit(lowestFree);
        if (slot == ActorId.MAX_SLOTS) {
            throw new IllegalStateException("the world is full, at " + ActorId.MAX_SLOTS + " actors");
        }
        if (slot == slots.length) {
            slots = Arrays.copyOf(slots, 2 * slot);
            generations = Arrays.copyOf(generations, 2 * slot);
        }
        lowestFree = slot;
        return ActorId.of(slot, generations[slot] % Integer.MAX_VALUE + 1);
    }

    /** Adds an actor that has the id last returned by {@link #nextId}. */
    void add(ServerActor actor) {
        int slot = ActorId.slot(actor.id());
        taken.set(slot);
        slots[slot] = actor;
        generations[slot] = ActorId.generation(actor.id());
        live++;
    }

    void retire(ServerActor actor) {
        lingering.add(actor);
        live--;
    }

    void freeSlots() {
        lingering.removeIf(actor -> {
            if (actor.hasCallsInFlight()) {
                return false;
            }
            int slot = ActorId.slot(actor.id());
            slots[slot] = null;
            taken.clear(slot);
            lowestFree = Math.min(lowestFree, slot);
            return true;
        });
    }

    @Nullable
    ServerActor findLive(long id) {
        int slot = ActorId.slot(id);
        ServerActor actor = slot >= 0 && slot < slots.length ? slots[slot] : null;
        return actor != null && actor.id() == id && actor.isAlive() ? actor : null;
    }

    int liveCount() {
        return live;
    }

    /** Every actor that has a slot, live or lingering, in slot order. */
    Stream<ServerActor> all() {
        return taken.stream().mapToObj(slot -> requireNonNull(slots[slot]));
    }
}
