package io.throng.engine.internal.persistence;

import java.util.Map;

/**
 * Everything that a world keeps across runs. The maps are never modified.
 *
 * @param bans the reason for each ban, by player id
 * @param actors the saved values, by each actor's persistent name (see {@link Persistence})
 */
public record Checkpoint(String world, Map<String, String> bans, Map<String, SavedActor> actors) {
    public boolean isEmpty() {
        return bans.isEmpty() && actors.isEmpty();
    }
}
