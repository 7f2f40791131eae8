package io.throng.client.internal.replica;

import io.throng.model.internal.types.ActorId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Something for each actor, by id: shared actors in an array by slot, and the few private ones in a map. */
public final class ActorSlots<T> {
    private final ToLongFunction<T> idOf;
    private final Map<Long, T> privates = new LinkedHashMap<>();
    private @Nullable Object[] shared = new Object[1024];

    public ActorSlots(ToLongFunction<T> idOf) {
        this.idOf = idOf;
    }

    /** Whichever shared actor has this slot. */
    @SuppressWarnings("unchecked")
    public @Nullable T at(int slot) {
        return slot >= 0 && slot < shared.length ? (T) shared[slot] : null;
    }

    public @Nullable T find(long id) {
        T found = ActorId.isPrivate(id) ? privates.get(id) : at(ActorId.slot(id));
        return found != null && idOf.applyAsLong(found) == id ? found : null;
    }

    public void add(T actor) {
        long id = idOf.applyAsLong(actor);
        int slot = ActorId.slot(id);
        if (ActorId.isPrivate(id)) {
            privates.put(id, actor);
            return;
        }
        if (slot >= shared.length) {
            shared = Arrays.copyOf(shared, slot + slot / 2);
        }
        shared[slot] = actor;
    }

    public void remove(long id) {
        if (ActorId.isPrivate(id)) {
            privates.remove(id);
        } else {
            shared[ActorId.slot(id)] = null;
        }
    }

    public void forEach(Consumer<T> action) {
        for (int slot = 0; slot < shared.length; slot++) {
            T actor = at(slot);
            if (actor != null) {
                action.accept(actor);
            }
        }
        privates.values().forEach(action);
    }

    /** A copy. */
    public List<T> all() {
        List<T> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }
}
