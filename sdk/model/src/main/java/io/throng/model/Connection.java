package io.throng.model;

import java.util.Optional;

/** One connected player, as the server knows it. */
public interface Connection {
    /** Never reused while the world runs. */
    int id();

    /** Who the game's backend says this is, from the connect token. */
    String playerId();

    /** Whatever else the backend put in the token. */
    String playerData();

    boolean isOpen();

    /** The oldest actor of this class under its authority. Known only on the server. */
    <T extends MorpheusActor> Optional<T> player(Class<T> type);

    /** What {@link Admission#accept(Object)} was given, if that is of this class. Known only on the server. */
    default <T> Optional<T> attachment(Class<T> type) {
        return Optional.empty();
    }
}
