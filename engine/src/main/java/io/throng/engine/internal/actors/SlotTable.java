package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The actors in one range of slots. A new actor takes the lowest free slot, which keeps background pages full. A
 * destroyed actor keeps its slot until the end of the tick, or for longer while it is {@link ServerActor#hold held}.
 */
final class SlotTable {
    private final int firstSlot;
    private final BitSet taken = new BitSet();
    private final List<ServerActor> destroyed = new ArrayList<>();
    private @Nullable ServerActor[] slots = new ServerActor[1024];
    private int[] generations = new int[1024];
    private int lowestFree;
    private int live;

    SlotTable(int firstSlot) {
        this.firstSlot = firstSlot;
    }

    long nextId() {
        int index = taken.nextClearBit(lowestFree);
        if (index == ActorId.MAX_SLOTS) {
            throw new IllegalStateException("the world is full, at " + ActorId.MAX_SLOTS + " actors");
        }
        makeRoom(index);
        lowestFree = index;
        return ActorId.of(firstSlot + index, generations[index] % Integer.MAX_VALUE + 1);
    }

    /** Records that this id has been used, so that the slot's next actor gets a later one. */
    void retireId(long id) {
        makeRoom(indexOf(id));
        generations[indexOf(id)] = ActorId.generation(id);
    }

    /** The last id of each slot that has been used and is free. */
    LongStream lastIdsOfFreeSlots() {
        return IntStream.range(0, slots.length)
                .filter(index -> generations[index] != 0 && slots[index] == null)
                .mapToLong(index -> ActorId.of(firstSlot + index, generations[index]));
    }

    /** Adds an actor that has the id last returned by {@link #nextId}, or one given to {@link #retireId}. */
    void add(ServerActor actor) {
        int index = indexOf(actor.id());
        taken.set(index);
        slots[index] = actor;
        generations[index] = ActorId.generation(actor.id());
        live++;
    }

    void retire(ServerActor actor) {
        destroyed.add(actor);
        live--;
    }

    void freeSlots(ActorJournal journal) {
        if (destroyed.isEmpty()) {
            return;
        }
        destroyed.removeIf(actor -> {
            if (actor.isHeld()) {
                return false;
            }
            int index = indexOf(actor.id());
            slots[index] = null;
            taken.clear(index);
            lowestFree = Math.min(lowestFree, index);
            journal.onFreed(actor);
            return true;
        });
    }

    @Nullable
    ServerActor findLive(long id) {
        ServerActor actor = find(id);
        return actor != null && actor.isAlive() ? actor : null;
    }

    /** Also finds a destroyed actor that keeps its slot. */
    @Nullable
    ServerActor find(long id) {
        int index = indexOf(id);
        ServerActor actor = index >= 0 && index < slots.length ? slots[index] : null;
        return actor != null && actor.id() == id ? actor : null;
    }

    @Nullable
    ServerActor at(int index) {
        return index < slots.length ? slots[index] : null;
    }

    /** The destroyed actors that keep their slots because they are held. */
    Stream<ServerActor> held() {
        return destroyed.stream().filter(ServerActor::isHeld);
    }

    int liveCount() {
        return live;
    }

    /** Every actor that has a slot, live or destroyed, in slot order. */
    Stream<ServerActor> all() {
        return taken.stream().mapToObj(index -> requireNonNull(slots[index]));
    }

    private void makeRoom(int index) {
        if (index >= slots.length) {
            slots = Arrays.copyOf(slots, 2 * index);
            generations = Arrays.copyOf(generations, 2 * index);
        }
    }

    private int indexOf(long id) {
        return ActorId.slot(id) - firstSlot;
    }
}
