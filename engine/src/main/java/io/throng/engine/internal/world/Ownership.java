package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorAccess;
import io.throng.model.internal.messages.Messages;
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
    private final Changes changes;
    private @Nullable Ownership owner;
    private Set<Ownership> owned = Set.of();
    private @Nullable ClientConnection connection;

    /** The tick that published the last change of its owning connection. */
    private int sinceTick;

    Ownership(ServerActor actor, @Nullable ClientConnection authority, Changes changes) {
        this.actor = actor;
        this.changes = changes;
        connection = authority;
    }

    @Nullable
    ClientConnection connection() {
        return connection;
    }

    /**
     * Whether a client owns the actor, and did so already when it had last heard of {@code tick}. A call or an input from before then is from
     * an earlier spell of ownership.
     */
    boolean isHeldSince(ClientConnection client, int tick) {
        return client.equals(connection) && tick >= sinceTick;
    }

    Optional<MorpheusActor> owner() {
        return Optional.ofNullable(owner).map(found -> found.actor.actor);
    }

    void setOwner(@Nullable Ownership next) {
        for (Ownership above = next; above != null; above = above.owner) {
            if (above.equals(this)) {
                throw new IllegalArgumentException(actor.actor + " cannot be owned by "
                        + requireNonNull(next).actor.actor + ": it would own itself");
            }
        }
        if (owner != null) {
            owner.owned.remove(this);
        }
        owner = next;
        if (next != null) {
            next.owned = next.owned.isEmpty() ? new LinkedHashSet<>() : next.owned;
            next.owned.add(this);
        }
        passDown(next == null ? actor.authority : next.connection);
    }

    /** The actor is going: what it owned is released. It keeps its own connection, for the calls that it has made. */
    void dissolve() {
        List.copyOf(owned).forEach(child -> child.setOwner(null));
        if (owner != null) {
            owner.owned.remove(this);
            owner = null;
        }
    }

    private void passDown(@Nullable ClientConnection next) {
        if (Objects.equals(connection, next)) {
            return;
        }
        for (var waiting = new ArrayDeque<>(List.of(this)); !waiting.isEmpty(); ) {
            Ownership each = waiting.remove();
            changes.ownerChanging(each.actor, each.connection, next);
            each.connection = next;
            boolean wasEverOwned = each.sinceTick != 0;
            each.sinceTick = changes.nextTick();
            if (each.actor.actorClass.isDriven()) {
                ActorAccess.get().onOwnerChanged(each.actor.actor);
                if (wasEverOwned && next != null && each.actor.authority == null) {
                    // Its driver may never see that it lost the actor, and would go on holding its old input.
                    next.outbound.add(
                            changes.nextOrder(),
                            Messages.DRIVE_SPELL,
                            each.actor,
                            Messages.driveSpell(each.actor.id(), each.sinceTick));
                }
            }
            waiting.addAll(each.owned);
        }
    }
}
