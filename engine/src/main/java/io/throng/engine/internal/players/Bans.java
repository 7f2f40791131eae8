package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The banned players' ids, each with its reason, oldest first. */
public final class Bans {
    private final Map<String, String> reasons = new LinkedHashMap<>();
    private boolean hasChanged;

    public void add(String playerId, String reason) {
        reasons.put(requireNonNull(playerId, "playerId"), requireNonNull(reason, "reason"));
        hasChanged = true;
    }

    public void remove(String playerId) {
        reasons.remove(requireNonNull(playerId, "playerId"));
        hasChanged = true;
    }

    public Map<String, String> copy() {
        return new LinkedHashMap<>(reasons);
    }

    /** Returns a copy for a checkpoint, and resets {@link #hasChanged}. */
    public Map<String, String> capture() {
        hasChanged = false;
        return copy();
    }

    /** Whether the bans have changed since the last {@link #capture}. */
    public boolean hasChanged() {
        return hasChanged;
    }

    @Nullable
    String reasonFor(String playerId) {
        return reasons.get(playerId);
    }
}
