package io.throng.client.internal.replica;

import io.throng.model.internal.values.ActorId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Something for each actor, by id: shared actors in arrays by slot, and the few private ones in a map. */
public final class ActorSlots<T> {
    /** Slots come in blocks, so that a high one costs no more memory than a low one. */
    private static final int BLOCK_SLOTS = 1024;

    private final ToLongFunction<T> idOf;
    private final Map<Long, T> privates = new LinkedHashMap<>();
    private final @Nullable Object[][] blocks = new Object[ActorId.MAX_SLOTS / BLOCK_SLOTS][];
    /** One past the last block in use. */
    private int end;

    public ActorSlots(ToLongFunction<T> idOf) {
        this.idOf = idOf;
    }

    /** Whichever shared actor has this slot. */
    @SuppressWarnings("unchecked")
    public @Nullable T at(int slot) {
        @Nullable Object[] block = slot >= 0 && slot < ActorId.MAX_SLOTS ? blocks[slot / BLOCK_SLOTS] : null;
        return block == null ? null : (T) block[slot % BLOCK_SLOTS];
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
        if (blocks[slot / BLOCK_SLOTS] == null) {
            blocks[slot / BLOCK_SLOTS] = new Object[BLOCK_SLOTS];
            end = Math.max(end, slot / BLOCK_SLOTS + 1);
        }
        blocks[slot / BLOCK_SLOTS][slot % BLOCK_SLOTS] = actor;
    }

    public void remove(long id) {
        if (ActorId.isPrivate(id)) {
            privates.remove(id);
        } else {
            blocks[ActorId.slot(id) / BLOCK_SLOTS][ActorId.slot(id) % BLOCK_SLOTS] = null;
        }
    }

    public void forEach(Consumer<T> action) {
        for (int block = 0; block < end; block++) {
            for (int i = 0; i < BLOCK_SLOTS && blocks[block] != null; i++) {
                T actor = at(block * BLOCK_SLOTS + i);
                if (actor != null) {
                    action.accept(actor);
                }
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
