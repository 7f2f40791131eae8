package io.throng.model;

/** A game: its actor types, and the rules that the server runs. Each client has an instance of its own, which
 * is not replicated and is asked only to {@link #declare} and told when it has {@link #joined}. */
public interface GameMode {
    void declare(ActorTypes types);

    /** Runs once, before the first tick. */
    default void start(ServerWorld world) {}

    /** A player with a valid token asks to join. By default everyone may. */
    default void admit(ServerWorld world, Admission request) {
        request.accept();
    }

    /** On a client: it now holds every actor. */
    default void joined(World world) {}

    /** A player has been admitted. Its {@link ActorTypes#player player actor} is being set up, and begins play after this. */
    default void join(ServerWorld world, Connection player) {}

    /** A player has gone. The actors that it had authority over are destroyed once this returns. */
    default void leave(ServerWorld world, Connection player) {}

    /** Runs on every tick, before the actors' own hooks. */
    default void tick(ServerWorld world, double seconds) {}
}
