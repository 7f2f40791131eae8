package io.throng.engine.internal.world;

import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.types.ActorId;
import java.util.LinkedHashSet;
import java.util.Set;

/** The performers: the few actors that are in everyone's foreground for now. */
final class Boosts {
    private final Set<ServerActor> boosted = new LinkedHashSet<>();
    private final GameWorld world;
    private boolean hasChanged;

    Boosts(GameWorld world) {
        this.world = world;
    }

    boolean contains(ServerActor actor) {
        return !boosted.isEmpty() && boosted.contains(actor);
    }

    boolean add(ServerActor actor) {
        if (actor.isPrivate) {
            throw new IllegalStateException(actor.actor + " is only for its owner, so it cannot be boosted");
        }
        if (!contains(actor) && boosted.size() >= world.limits.maxBoosted()) {
            world.counters.add(Counter.BOOSTS_OVER_LIMIT);
            return false;
        }
        hasChanged |= boosted.add(actor);
        return true;
    }

    void remove(ServerActor actor) {
        hasChanged |= contains(actor) && boosted.remove(actor);
    }

    void writeIfChanged(DownlinkWriter out) {
        if (hasChanged) {
            hasChanged = false;
            write(out);
        }
    }

    void write(DownlinkWriter out) {
        out.boosted(boosted.stream().mapToInt(actor -> ActorId.slot(actor.id())).toArray());
    }
}
