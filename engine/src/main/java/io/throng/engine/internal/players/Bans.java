package io.throng.engine.internal.players;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Section;
import io.throng.engine.internal.journal.WorldImage;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The banned players' ids, each with its reason, oldest first. */
public final class Bans {
    private final Map<String, String> reasons = new LinkedHashMap<>();
    private final Journal journal;
    private boolean hasChanged;

    public Bans(Journal journal) {
        this.journal = journal;
    }

    public void add(String playerId, String reason) {
        reasons.put(requireNonNull(playerId, "playerId"), requireNonNull(reason, "reason"));
        write(playerId, reason);
        hasChanged = true;
    }

    public void remove(String playerId) {
        reasons.remove(requireNonNull(playerId, "playerId"));
        journal.remove(Section.BAN, playerId);
        hasChanged = true;
    }

    /** Call it when the journal has opened. */
    public void writeAll() {
        reasons.forEach(this::write);
    }

    public void restore(WorldImage image) {
        image.forEach(Section.BAN, (playerId, in) -> add(playerId, Journal.readText(in)));
    }

    private void write(String playerId, String reason) {
        journal.put(Section.BAN, playerId, out -> Journal.writeText(out, reason));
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
