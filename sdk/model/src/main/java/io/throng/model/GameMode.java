package io.throng.model;

import java.util.Optional;

/** A game: its actor types, and the rules that the server runs. Each client has an instance of its own, which
 * is not replicated and is asked only to {@link #declare} and told when it has {@link #joined} and of sublevels. */
public interface GameMode {
    void declare(ActorTypes types);

    /** The name of the level file, as a resource beside this class. By default there is none. */
    default Optional<String> levelFile() {
        return Optional.empty();
    }

    /**
     * Runs once, after the game state and the level's start-up actors have spawned, and before the first tick. If it throws, the
     * server does not start.
     */
    default void start(ServerWorld world) {}

    /**
     * Runs once on a clean stop, after every player has left, every actor has ended play and the work that those offloaded has
     * finished. The actors can still be read and written. Work that this offloads is waited for too, and the last checkpoint follows.
     */
    default void stop(ServerWorld world) {}

    /** What happens when a player who is already in the world logs in again. */
    default SecondLogin secondLogin() {
        return SecondLogin.REPLACE;
    }

    /** A player with a valid token asks to join, after the {@link #leave} of any visit that has ended. By default everyone may. */
    default void admit(ServerWorld world, Admission request) {
        request.accept();
    }

    /** On a client: it now holds every actor. */
    default void joined(World world) {}

    /** On a client: it now holds a sublevel's actors. For those loaded as it joins, this runs before {@link #joined}. */
    default void sublevelLoaded(World world, String sublevel) {}

    /** On a client: a sublevel's actors have gone. */
    default void sublevelUnloaded(World world, String sublevel) {}

    /** A player has been admitted. Its {@link ActorTypes#player player actor} is being set up, and begins play after this. */
    default void join(ServerWorld world, Connection player) {}

    /** A player has gone. The actors that it had authority over are destroyed once this returns. */
    default void leave(ServerWorld world, Connection player) {}

    /** Runs on every tick, before the actors' own hooks. */
    default void tick(ServerWorld world, double seconds) {}
}
