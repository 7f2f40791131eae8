package io.throng.engine.internal.actors;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.internal.values.Poses;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which actors ride on which. */
public final class Rides {
    private final Set<ServerActor> riders = new LinkedHashSet<>();
    private final Counters counters;

    Rides(Counters counters) {
        this.counters = counters;
    }

    public Set<ServerActor> riders() {
        return riders;
    }

    public void set(ServerActor rider, @Nullable ServerActor parent) {
        String problem = parent == null ? null : problem(rider, parent);
        if (parent != null && problem != null) {
            counters.add(EngineCounter.ATTACHMENTS_REFUSED);
            throw new IllegalArgumentException(rider.actor + " cannot ride on " + parent.actor + ": " + problem);
        }
        link(rider, parent);
    }

    /** As {@link #set}, with no check. */
    void link(ServerActor rider, @Nullable ServerActor parent) {
        if (rider.parent != null) {
            rider.parent.riders.remove(rider);
        }
        rider.parent = parent;
        if (parent == null) {
            riders.remove(rider);
        } else {
            riders.add(rider);
            parent.riders = parent.riders.isEmpty() ? new LinkedHashSet<>() : parent.riders;
            parent.riders.add(rider);
        }
    }

    /** Whether {@link #set} would accept this parent. */
    public boolean allows(ServerActor rider, ServerActor parent) {
        return problem(rider, parent) == null;
    }

    /** Detaches the actor's riders, which keep their poses in the world, and takes the actor off its own parent. */
    void onDestroying(ServerActor actor) {
        if (!riders.isEmpty()) {
            detachRidersOf(actor);
            set(actor, null);
        }
    }

    void detachRidersOf(ServerActor actor) {
        List.copyOf(actor.riders).forEach(rider -> rider.movement().detach());
    }

    private static @Nullable String problem(ServerActor rider, ServerActor parent) {
        String problem = !parent.isAlive() || parent.isOnlyForItsClients()
                ? "that is not a live actor that everyone sees"
                : null;
        int depth = height(rider);
        for (ServerActor above = parent; above != null && problem == null; above = above.parent) {
            if (above.equals(rider)) {
                problem = "it would ride on itself";
            } else if (++depth > Poses.MAX_DEPTH) {
                problem = "that would stack riders more than " + Poses.MAX_DEPTH + " deep";
            }
        }
        return problem;
    }

    private static int height(ServerActor actor) {
        return actor.riders.stream().mapToInt(rider -> 1 + height(rider)).max().orElse(0);
    }
}
