package io.throng.engine.internal.actors;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The boosted actors: the few that the game has put in every client's foreground. */
public final class Boosts {
    private final Set<ServerActor> boosted = new LinkedHashSet<>();
    private final int limit;
    private final Counters counters;
    private boolean hasChanged;

    Boosts(int limit, Counters counters) {
        this.limit = limit;
        this.counters = counters;
    }

    public boolean contains(ServerActor actor) {
        return !boosted.isEmpty() && boosted.contains(actor);
    }

    public boolean add(ServerActor actor) {
        if (actor.isPrivate) {
            throw new IllegalStateException(actor.actor + " is only for its owner, so it cannot be boosted");
        }
        if (!contains(actor) && boosted.size() >= limit) {
            counters.add(EngineCounter.BOOSTS_OVER_LIMIT);
            return false;
        }
        hasChanged |= boosted.add(actor);
        return true;
    }

    public void remove(ServerActor actor) {
        hasChanged |= contains(actor) && boosted.remove(actor);
    }

    /** Whether the set has changed since this was last asked. */
    public boolean takeChange() {
        boolean had = hasChanged;
        hasChanged = false;
        return had;
    }

    public List<Long> ids() {
        return boosted.stream().map(ServerActor::id).toList();
    }

    public int[] slots() {
        return boosted.stream().mapToInt(ServerActor::slot).toArray();
    }
}
