package io.throng.model;

/** A player asking to join. Answer on the game's thread, now or within 30 s; after that it is refused. A second answer throws. */
public interface Admission {
    String playerId();

    String playerData();

    /** Does nothing if the player has meanwhile gone. */
    void accept();

    /** Accepts, and hands {@link GameMode#join} what was loaded for the player, as the connection's {@link Connection#attachment}. */
    void accept(Object attachment);

    /** {@code reason} is shown to the player. */
    void refuse(String reason);
}
