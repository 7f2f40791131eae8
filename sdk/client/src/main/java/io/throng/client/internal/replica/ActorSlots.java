package io.throng.client.internal.replica;

import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A map from actor id to {@code T}. Shared actors are in arrays by slot, and the few private actors are in a hash map. */
public final class ActorSlots<T> {
    /** Slots are allocated in buckets, so that a high slot costs no more memory than a low one. */
    private static final int BUCKET_SLOTS = 1024;

    private final ToLongFunction<T> idOf;
    private final Map<Long, T> privates = new LinkedHashMap<>();
    private final @Nullable Object[][] buckets = new Object[ActorId.MAX_SLOTS / BUCKET_SLOTS][];
    /** One past the last bucket in use. */
    private int end;

    public ActorSlots(ToLongFunction<T> idOf) {
        this.idOf = idOf;
    }

    /** Whichever shared actor has this slot. */
    @SuppressWarnings("unchecked")
    public @Nullable T at(int slot) {
        @Nullable Object[] bucket = slot >= 0 && slot < ActorId.MAX_SLOTS ? buckets[slot / BUCKET_SLOTS] : null;
        return bucket == null ? null : (T) bucket[slot % BUCKET_SLOTS];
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
        if (buckets[slot / BUCKET_SLOTS] == null) {
            buckets[slot / BUCKET_SLOTS] = new Object[BUCKET_SLOTS];
            end = Math.max(end, slot / BUCKET_SLOTS + 1);
        }
        buckets[slot / BUCKET_SLOTS][slot % BUCKET_SLOTS] = actor;
    }

    public void remove(long id) {
        if (ActorId.isPrivate(id)) {
            privates.remove(id);
        } else {
            buckets[ActorId.slot(id) / BUCKET_SLOTS][ActorId.slot(id) % BUCKET_SLOTS] = null;
        }
    }

    public void forEach(Consumer<T> action) {
        for (int bucket = 0; bucket < end; bucket++) {
            for (int i = 0; i < BUCKET_SLOTS && buckets[bucket] != null; i++) {
                T actor = at(bucket * BUCKET_SLOTS + i);
                if (actor != null) {
                    action.accept(actor);
                }
            }
        }
        privates.values().forEach(action);
    }

    /** A new list of every entry. */
    public List<T> all() {
        List<T> all = new ArrayList<>();
        forEach(all::add);
        return all;
    }
}
