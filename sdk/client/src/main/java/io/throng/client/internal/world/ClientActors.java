package io.throng.client.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.client.internal.replica.ActorSlots;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.smoothing.Smoother;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.messages.Roles;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.WorldDescription;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The game's objects on a client, from their spawn to their end of play. Actors of types that the game has not registered stay in the
 * replica alone.
 */
final class ClientActors implements Replica.Listener {
    final ActorSlots<ClientActor> slots = new ActorSlots<>(ClientActor::id);
    final Callbacks callbacks = new Callbacks();
    final Ticking ticking = new Ticking();

    private final ClientWorld world;
    private final ActorClasses classes;
    private final GameModeEvents modeEvents;
    private final List<ClientActor> unbegun = new ArrayList<>();
    private final List<ClientActor> own = new ArrayList<>();
    private List<@Nullable TypeBinding> bindings = List.of();
    private @Nullable Smoother crowd;
    private @Nullable MorpheusActor gameState;
    private int count;

    ClientActors(ClientWorld world, ActorClasses classes, GameModeEvents modeEvents) {
        this.world = world;
        this.classes = classes;
        this.modeEvents = modeEvents;
    }

    /**
     * Matches the server's types to the game's by name.
     *
     * @throws IllegalArgumentException if a member differs in a way that this client cannot get over
     */
    List<@Nullable TypeBinding> match(WorldDescription description) {
        List<@Nullable TypeBinding> matched = new ArrayList<>();
        for (ActorType type : description.types()) {
            ActorClass local = classes.named(type.name());
            matched.add(local == null ? null : new TypeBinding(local, type));
        }
        return matched;
    }

    /** Starts on a world. If the client was in another, that one's actors have all ended play. */
    void enter(List<@Nullable TypeBinding> matched) {
        bindings = matched;
        unbegun.clear();
        gameState = null;
        modeEvents.onEntered();
        if (crowd != null) {
            crowd.restart(world.link().clock());
        }
    }

    /** The server's types have changed, and {@code matched} has the bindings of the new ones. */
    void retype(List<@Nullable TypeBinding> matched, WorldDescription description, Replica replica) {
        slots.forEach(actor -> actor.beforeRetyping(crowd));
        List<@Nullable TypeBinding> next = new ArrayList<>(matched);
        List<String> names = description.types().stream().map(ActorType::name).toList();
        for (TypeBinding old : bindings) {
            int type = old == null ? -1 : names.indexOf(old.server().name());
            if (old != null && type < 0) {
                old.orphan();
            } else if (old != null) {
                old.become(requireNonNull(next.set(type, old)));
            }
        }
        bindings = next;
        List<ReplicaActor> orphans = replica.retype(description, (held, migration, copied) -> {
            ClientActor actor = slots.find(held.id());
            if (actor != null) {
                actor.onRetyped(migration, copied);
            }
        });
        slots.forEach(this::joinCrowd);
        world.link().outbox().onNewTypes();
        // The game's hooks run only now, when all that they could read or call is in the new types.
        orphans.forEach(replica::remove);
        slots.all().stream().filter(actor -> actor.binding.local().isWatched()).forEach(callbacks::touch);
    }

    int count() {
        return count;
    }

    @Nullable
    MorpheusActor gameState() {
        return gameState;
    }

    <T extends MorpheusActor> Optional<T> own(Class<T> type) {
        for (ClientActor actor : own) {
            if (type.isInstance(actor.actor)) {
                return Optional.of(type.cast(actor.actor));
            }
        }
        return Optional.empty();
    }

    /** The crowd is made on first use, so a game that never smooths keeps no samples. */
    Smoother crowd() {
        if (crowd == null) {
            crowd = new Smoother(world.link().clock(), world.guard);
            slots.forEach(this::joinCrowd);
        }
        return crowd;
    }

    /**
     * The game time that the foreground shows: the smoothed time if the game uses the crowd, and otherwise the newest
     * tick's.
     */
    double viewTime() {
        return crowd == null ? world.link().newestTime() : crowd.foregroundTime();
    }

    @Override
    public void onSpawn(ReplicaActor spawned) {
        TypeBinding binding = bindings.get(spawned.typeId());
        if (binding == null) {
            return;
        }

        // If the game's constructor throws, this client goes on without that one actor.
        MorpheusActor made =
                world.guard.get(binding.local().type().name(), binding.local().factory());
        if (made == null) {
            return;
        }
        var actor = new ClientActor(world, spawned, binding, made);
        slots.add(actor);
        boolean isGameState = binding.local().equals(classes.gameStateClass());
        // As on the server, the game state begins play first.
        unbegun.add(isGameState ? 0 : unbegun.size(), actor);
        gameState = isGameState ? actor.actor : gameState;
        count++;
    }

    @Override
    public void onDestroy(ReplicaActor destroyed) {
        ClientActor actor = slots.find(destroyed.id());
        if (actor != null) {
            end(actor);
        }
    }

    @Override
    public void onRoleKnown(ReplicaActor held, int roles) {
        ClientActor actor = slots.find(held.id());
        if (actor != null) {
            ticking.onRole(actor);
        }
        if (actor != null && !actor.isOwn && Roles.hasAuthority(roles)) {
            actor.isOwn = true;
            own.add(actor);
        }
    }

    /** Begins play for the new actors. Call it once they have all their first values. */
    void beginNew() {
        for (ClientActor actor : unbegun) {
            if (actor.isOwn) {
                actor.takeAuthority();
            }
            actor.hasValues = true;
            joinCrowd(actor);
            if (actor.actor instanceof Manifest manifest) {
                modeEvents.onLoaded(manifest);
            }
        }
        for (ClientActor actor : unbegun) {
            actor.hasBegun = true;
            callbacks.onBegin(actor);
            ticking.onBegin(actor);
            actor.handle.beginPlay();
        }
        unbegun.clear();
        callbacks.run();
    }

    /** The connection is over, so play ends for every actor. */
    void endAll() {
        // Manifests go last, so that start-up actors still have their names.
        slots.all().stream()
                .sorted(Comparator.comparing(each -> each.actor instanceof Manifest))
                .forEach(this::end);
    }

    private void joinCrowd(ClientActor actor) {
        if (crowd != null && actor.hasValues) {
            actor.joinCrowd(crowd, world.description().settings());
        }
    }

    private void end(ClientActor actor) {
        if (actor.hasBegun) {
            actor.handle.endPlay();
        }
        actor.isAlive = false;
        if (crowd != null) {
            crowd.remove(actor.actor);
        }
        callbacks.onEnd(actor);
        ticking.onEnd(actor);
        slots.remove(actor.id());
        if (actor.actor instanceof Manifest manifest) {
            modeEvents.onUnloaded(manifest);
        }
        count--;
        if (actor.isOwn) {
            own.remove(actor);
            world.link().writes().release(actor.id());
        }
    }
}
