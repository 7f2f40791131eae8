package io.throng.model;

/**
 * A player's request to join. Answer it once, on the game's thread; a second answer throws. A request that has no answer after 30 s
 * is refused.
 */
public interface Admission {
    String playerId();

    String playerData();

    /** Does nothing if the player has meanwhile gone. */
    void accept();

    /** Accepts the player, and stores an object that {@link GameMode#join} can read with {@link Connection#attachment}. */
    void accept(Object attachment);

    /** {@code reason} is shown to the player. */
    void refuse(String reason);
}
