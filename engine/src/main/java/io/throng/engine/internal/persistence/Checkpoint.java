package io.throng.engine.internal.persistence;

import java.util.Map;

/**
 * All that a world keeps across runs. Nothing changes its maps.
 *
 * @param bans the reason, by player id
 * @param actors the values, by the name that an actor has across runs
 */
public record Checkpoint(String world, Map<String, String> bans, Map<String, SavedActor> actors) {
    public boolean isEmpty() {
        return bans.isEmpty() && actors.isEmpty();
    }
}
