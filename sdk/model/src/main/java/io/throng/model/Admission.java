package io.throng.model;

/** A player asking to join. Answer once, on the game's thread, now or within 30 s; after that it is refused. */
public interface Admission {
    String playerId();

    String playerData();

    /** Does nothing if the player has meanwhile gone. */
    void accept();

    /** {@code reason} is shown to the player. */
    void refuse(String reason);
}
