package io.throng.model;

/**
 * A player's request to join. Answer it once, on the game's thread; a second answer throws. A request that has no answer after 30 s
 * is refused.
 */
public interface Admission {
    /**
     * The {@link #playerData} of a guest who asks to spectate. Any guest may ask, and asking does nothing unless the game answers with
     * {@link #asSpectator}.
     */
    String ASKS_TO_SPECTATE = "asks-to-spectate";

    String playerId();

    String playerData();

    /** The {@link GameMode#clientVersion} that the client claims, or empty if it named none. Its types are known to work with the server's. */
    String clientVersion();

    /**
     * Has {@code accept} admit the player with no {@link ActorTypes#player player actor}. {@link GameMode#join} still runs. Spawning
     * that class under the connection's authority later makes it a player.
     *
     * @return this, so that {@code accept} can follow
     */
    Admission asSpectator();

    /** Does nothing if the player has meanwhile gone. */
    void accept();

    /** Accepts the player, and stores an object that {@link GameMode#join} can read with {@link Connection#attachment}. */
    void accept(Object attachment);

    /** {@code reason} is shown to the player. */
    void refuse(String reason);
}
