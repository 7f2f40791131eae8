package io.throng.engine.internal.actors;

import static java.util.Objects.requireNonNull;

import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One actor's place in the tree of owners. Its owning connection is the authoritative client of the tree's root. */
final class Ownership {
    private final ServerActor actor;
    private @Nullable Ownership owner;
    private Set<Ownership> owned = Set.of();
    private @Nullable Connection connection;

    /** The tick that published the last change of the owning connection, and so began the present period of ownership. */
    private int sinceTick;

    Ownership(ServerActor actor, @Nullable Connection authority) {
        this.actor = actor;
        connection = authority;
    }

    @Nullable
    Connection connection() {
        return connection;
    }

    /**
     * Whether the client has owned the actor without a break since {@code tick}. Calls and drive inputs carry the
     * newest tick that their client had received, so this check refuses those from an earlier period of ownership.
     */
    boolean isOwnedSince(Connection client, int tick) {
        return client.equals(connection) && tick >= sinceTick;
    }

    int sinceTick() {
        return sinceTick;
    }

    /** Puts the actor in the place that it had on another engine, and tells nobody. */
    void restore(@Nullable Ownership above, @Nullable Connection owning, int tick) {
        link(above);
        connection = owning;
        sinceTick = tick;
    }

    Optional<MorpheusActor> owner() {
        return Optional.ofNullable(owner).map(found -> found.actor.actor);
    }

    /** @param tick the tick that will publish the change */
    void setOwner(@Nullable Ownership next, int tick, ActorListener listener, ActorJournal journal) {
        for (Ownership above = next; above != null; above = above.owner) {
            if (above.equals(this)) {
                throw new IllegalArgumentException(actor.actor + " cannot be owned by "
                        + requireNonNull(next).actor.actor + ": it would own itself");
            }
        }
        if (owner != null) {
            owner.owned.remove(this);
        }
        link(next);
        journal.touch(actor, ActorJournal.RECORD);
        passDown(next == null ? actor.authority : next.connection, tick, listener, journal);
    }

    private void link(@Nullable Ownership next) {
        owner = next;
        if (next != null) {
            next.owned = next.owned.isEmpty() ? new LinkedHashSet<>() : next.owned;
            next.owned.add(this);
        }
    }

    /**
     * Takes an actor that is being destroyed out of the tree, and releases the actors that it owned. The actor keeps
     * its owning connection, which its last calls still need.
     */
    void dissolve(int tick, ActorListener listener, ActorJournal journal) {
        List.copyOf(owned).forEach(child -> child.setOwner(null, tick, listener, journal));
        if (owner != null) {
            owner.owned.remove(this);
            owner = null;
        }
    }

    private void passDown(@Nullable Connection next, int tick, ActorListener listener, ActorJournal journal) {
        if (Objects.equals(connection, next)) {
            return;
        }
        for (var waiting = new ArrayDeque<>(List.of(this)); !waiting.isEmpty(); ) {
            Ownership each = waiting.remove();
            listener.onOwnerChanging(each.actor, each.connection, next);
            each.connection = next;
            boolean wasEverOwned = each.sinceTick != 0;
            each.sinceTick = tick;
            journal.touch(each.actor, ActorJournal.RECORD);
            if (each.actor.actorClass.isDriven()) {
                each.actor.handle.drive().onOwnerChanged();
            }
            if (wasEverOwned) {
                listener.onHandedOver(each.actor);
            }
            waiting.addAll(each.owned);
        }
    }
}
