package io.throng.model;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** The actors, as the server or one client holds them. Use it only on the thread that runs the game. */
public interface World {
    boolean isServer();

    /** The server's tick, or on a client the newest that it has heard of. */
    int tick();

    int tickHz();

    /**
     * Game time in seconds: on the server the tick number divided by the tick rate, and on a client an estimate of the server's
     * time. It never goes back, except when a client travels to another world, and stands still within a tick or poll.
     */
    double time();

    int actorCount();

    Optional<MorpheusActor> find(long actorId);

    /** A new list of the live actors of this class and its subclasses. */
    <T extends MorpheusActor> List<T> actors(Class<T> type);

    /** @throws IllegalStateException if there is no live game state of this class, as on a client that has yet to join */
    <T extends MorpheusActor> T gameState(Class<T> type);

    /** The live start-up actor that has this name in the level file, if it is of this class. */
    <T extends MorpheusActor> Optional<T> startupActor(String name, Class<T> type);

    /** The names of the loaded sublevels, in alphabetical order. */
    List<String> sublevels();

    /** Runs {@code action} once, on the first tick or poll that is at least {@code delay} after this one. */
    Timer after(Duration delay, Runnable action);

    /** Runs {@code action} every {@code period}, and at most once a tick or poll. */
    Timer every(Duration period, Runnable action);

    /**
     * As {@link #after}, for a timer that may be lost in a {@link GameMode#canBeTakenOver takeover}. A game that can be taken over has
     * to say so in this way, or use a {@link NamedTimer}.
     */
    default Timer disposableAfter(Duration delay, Runnable action) {
        return after(delay, action);
    }

    /** As {@link #disposableAfter}, for {@link #every}. */
    default Timer disposableEvery(Duration period, Runnable action) {
        return every(period, action);
    }

    /** Runs slow work on another thread, where it must not touch the world, and then one of the callbacks on the game's. */
    <T> void offload(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed);

    /**
     * Offloads work in order: it starts only after the callback of the previous work with the same key has run. For example, with a
     * player's id as the key, a load never overtakes that player's last save.
     */
    <T> void offload(String key, Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed);
}
