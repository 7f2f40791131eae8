package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.persistence.Persistence;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.Connection;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spawns, hides and destroys actors for the game. It enforces that there is one game state, and the limit on each client's actors. */
final class Spawner {
    private final ActorClasses classes;
    private final ActorTable actors;
    private final Persistence persistence;
    private final int maxActorsPerClient;
    private final Counters counters;
    private @Nullable MorpheusActor gameState;

    Spawner(
            ActorClasses classes,
            ActorTable actors,
            Persistence persistence,
            int maxActorsPerClient,
            Counters counters) {
        this.classes = classes;
        this.actors = actors;
        this.persistence = persistence;
        this.maxActorsPerClient = maxActorsPerClient;
        this.counters = counters;
    }

    @Nullable
    MorpheusActor gameState() {
        return gameState;
    }

    /** Finds the game state among the actors of another engine's world. */
    void restoreGameState(List<ServerActor> live) {
        List<ServerActor> states = live.stream()
                .filter(actor -> actor.actorClass.equals(classes.gameStateClass()))
                .toList();
        if (states.size() > 1) {
            throw new SetupException(
                    "the new build's game state is " + states.get(0).values.type.name() + ", of which the world has "
                            + states.size() + "; use another type");
        }
        states.forEach(state -> gameState = persistence.nameGameState(state.actor));
    }

    /** Does nothing if the game declares no game state, or has it already. */
    void spawnGameState() {
        ActorClass state = classes.gameStateClass();
        if (state != null && gameState == null) {
            spawn(state.javaClass(), null, spawned -> gameState = persistence.nameGameState(spawned));
        }
    }

    /**
     * Runs {@code join}. If the game declares a player type and this is no spectator, this spawns the player's actor and runs {@code join} as
     * its set-up.
     */
    void withPlayerActor(Connection player, Runnable join) {
        ActorClass type = classes.playerClass();
        if (type == null || player.isSpectator()) {
            join.run();
        } else {
            spawn(type.javaClass(), player, actor -> join.run());
        }
    }

    boolean isPlayerActor(ServerActor actor) {
        return actor.authority != null && actor.actorClass.equals(classes.playerClass());
    }

    <T extends MorpheusActor> T spawn(Class<T> type, @Nullable Connection authority, Consumer<? super T> setUp) {
        requireNonNull(setUp, "setUp");
        if (authority != null && actors.authoredBy(authority).size() >= maxActorsPerClient) {
            counters.add(EngineCounter.ACTORS_OVER_LIMIT);
            throw new IllegalStateException(authority + " already has authority over " + maxActorsPerClient
                    + " actors; destroy some, or raise --max-actors-per-client");
        }
        if (gameState != null && classes.get(type).equals(classes.gameStateClass())) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is the game state, of which there is one; use gameState()");
        }
        ServerActor hosted = actors.construct(classes.get(type), authority);
        T actor = type.cast(hosted.actor);
        try {
            setUp.accept(actor);
        } catch (Throwable e) {
            GameGuard.rethrowIfFatal(e);
            actors.destroy(hosted);
            throw e;
        }
        if (authority != null && isPlayerActor(hosted)) {
            ClientConnection.of(authority).stopSpectating();
        }
        actors.begin(hosted);
        return actor;
    }

    /** Returns null if the actor is not alive. */
    @Nullable
    ServerActor find(MorpheusActor actor) {
        ServerActor found = actor.isAlive() ? actors.findLive(actor.id()) : null;
        if (found != null && !found.actor.equals(actor)) {
            throw new IllegalArgumentException(actor + " is a client's copy, not the server's actor");
        }
        return found;
    }

    void setHidden(MorpheusActor actor, boolean isHidden) {
        ServerActor found = find(actor);
        if (found == null) {
            throw new IllegalStateException(actor + " is not alive; check isAlive() first");
        }
        if (found.isPrivate || found.actorClass.equals(classes.gameStateClass())) {
            throw new IllegalArgumentException(actor
                    + (found.isPrivate
                            ? " is of an ownerOnly() type, which is always hidden"
                            : " is the game state, which everyone sees"));
        }
        actors.setHidden(found, isHidden);
    }

    void destroy(MorpheusActor actor) {
        ServerActor found = find(actor);
        if (found != null && found.actorClass.equals(classes.gameStateClass())) {
            throw new IllegalArgumentException(actor + " is the game state, which lasts as long as the world");
        }
        if (found != null) {
            actors.destroy(found);
        }
    }
}
