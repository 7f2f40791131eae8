package io.throng.model;

/** What a world does when a token arrives for a player who is already connected. */
public enum SecondLogin {
    /** The first connection is kicked, and its {@link GameMode#leave} runs before the game is asked to admit the second. */
    REPLACE,
    /** The second is refused, until the first has ended. */
    REFUSE,
    /** Both play, as separate connections with one player id. */
    ALLOW
}
