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

    /** Server only: the {@link GameMode#clientVersion} that the client claims, or empty if it named none. */
    default String clientVersion() {
        return "";
    }

    /** Server only: whether it was admitted {@link Admission#asSpectator as a spectator}, and has not been given a player's actor since. */
    default boolean isSpectator() {
        return false;
    }

    /** Server only: the oldest actor of this class under the player's authority. */
    <T extends MorpheusActor> Optional<T> player(Class<T> type);

    /**
     * Server only: the object that was passed to {@link Admission#accept(Object)}, if it is of this class.
     *
     * @throws IllegalStateException after {@link GameMode#join}, in a game that {@link GameMode#canBeTakenOver can be taken over}
     */
    default <T> Optional<T> attachment(Class<T> type) {
        return Optional.empty();
    }
}
