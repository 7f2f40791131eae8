package io.throng.model;

/** A game: its actor types, and the rules that the server runs. Clients use only {@link #declare}. */
public interface GameMode {
    void declare(ActorTypes types);

    /** Runs once, before the first tick. */
    default void start(ServerWorld world) {}

    /** A player has connected. Spawn its avatar here, with {@code player} as the authoritative client. */
    default void join(ServerWorld world, Connection player) {}

    /** A player has gone. The actors that it had authority over are destroyed once this returns. */
    default void leave(ServerWorld world, Connection player) {}

    /** Runs on every tick, before the actors' own hooks. */
    default void tick(ServerWorld world, double seconds) {}
}
