package io.throng.model;

import java.util.List;
import java.util.Optional;

/** The actors, as the server or one client holds them. Use it only on the thread that runs the game. */
public interface World {
    boolean isServer();

    /** The server's tick, or on a client the newest that it has heard of. */
    int tick();

    int tickHz();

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
}
