package io.throng.model;

import java.util.Optional;

/**
 * A game: its actor types, and the rules that the server runs. Each client has its own instance, which is not replicated. A client
 * calls only {@link #declare}, {@link #clientVersion}, {@link #joined} and the two sublevel methods.
 */
public interface GameMode {
    void declare(ActorTypes types);

    /**
     * This build's version, in up to 128 bytes and in any form. A client sends it to the server, where {@link #admit} reads it from
     * {@link Admission#clientVersion}. Throng itself never compares versions.
     */
    default String clientVersion() {
        return "";
    }

    /** The name of the level file, as a resource beside this class. By default there is none. */
    default Optional<String> levelFile() {
        return Optional.empty();
    }

    /**
     * The game's own settings, as a record that holds their defaults. By default there are none. The server reads each component from
     * the {@code [game]} table of its settings file, a {@code THRONG_GAME_} variable or a {@code --set} flag, and the game gets the
     * result from {@link ServerWorld#settings}. If the record's constructor throws, the server does not start.
     *
     * <p>A component is a boolean, int, long, float, double, String, {@link Secret}, Duration, Path or enum, or a List or an Optional
     * of one of those. One whose default is null has to be given.
     */
    default Optional<Record> defaultSettings() {
        return Optional.empty();
    }

    /**
     * Runs once, after the game state and the level's start-up actors have spawned, and before the first tick. If it throws, the
     * server does not start.
     */
    default void start(ServerWorld world) {}

    /**
     * Runs once on a clean stop, after every player has left, every actor has ended play and the work that they offloaded has
     * finished. The actors can still be read and written. The server waits for any work that this method offloads, and then writes
     * the last checkpoint.
     */
    default void stop(ServerWorld world) {}

    /**
     * Whether another engine may take this game's world over, in a handover or as a standby. By default none may. A game that says
     * yes keeps its state where Throng can copy it: in properties, which may be {@link Replicated#serverOnly server-only}, in {@link
     * NamedTimer named timers} and in {@link ServerWorld#group named groups}. The server then refuses, by name, any plain field that
     * can change unless it is {@link Disposable}, and any timer from {@link World#after} or {@link World#every}.
     */
    default boolean canBeTakenOver() {
        return false;
    }

    /**
     * Runs in place of {@link #start} on an engine that has taken the world over, before each actor's {@link MorpheusActor#tookOver}.
     * The actors and players are all there, and no {@code beginPlay} or {@link #join} runs again. Add the game's admin routes and
     * metrics again here, and rebuild what was {@link Disposable}. If a hook throws in a handover, the old engine carries on.
     */
    default void tookOver(ServerWorld world, Takeover takeover) {}

    /** What happens when a player who is already in the world logs in again. */
    default SecondLogin secondLogin() {
        return SecondLogin.REPLACE;
    }

    /**
     * Decides whether a player with a valid token may join. If that player's earlier connection has ended, its {@link #leave} has
     * already run. The default accepts everyone.
     */
    default void admit(ServerWorld world, Admission request) {
        request.accept();
    }

    /** Runs on a client once it holds every actor, and again in each world that it {@link ServerWorld#travel travels} to. */
    default void joined(World world) {}

    /** Runs on a client once it holds a sublevel's actors. For a sublevel that is already loaded, this runs before {@link #joined}. */
    default void sublevelLoaded(World world, String sublevel) {}

    /** Runs on a client once a sublevel's actors have gone. */
    default void sublevelUnloaded(World world, String sublevel) {}

    /** A player has been admitted. Its {@link ActorTypes#player player actor} is being set up, and begins play after this. */
    default void join(ServerWorld world, Connection player) {}

    /** A player has gone. The actors that it had authority over are destroyed once this returns. */
    default void leave(ServerWorld world, Connection player) {}

    /** A player who was sent to another world could not get in, and is still here. The reason and the detail are as its client reports them. */
    default void travelRefused(ServerWorld world, Connection player, DisconnectReason reason, String detail) {}

    /** Runs on every tick, before the actors' own hooks. */
    default void tick(ServerWorld world, double seconds) {}
}
