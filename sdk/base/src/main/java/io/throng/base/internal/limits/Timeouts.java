package io.throng.base.internal.limits;

/**
 * How long each part of a deployment waits for another. The values depend on each other: they are chosen so that no part gives up
 * while the others still wait.
 */
public final class Timeouts {
    /**
     * For an engine or a gateway that has gone silent. It outlasts a pause of 30 s and the reconnection that follows. A client
     * looks for another gateway long before this.
     */
    public static final long SERVER_NS = 45_000_000_000L;

    /** For a client that sends no datagram, and for the first answer to a client that connects. */
    public static final long CLIENT_NS = 10_000_000_000L;

    /** For a client that keeps its connection alive while its game does not poll. */
    public static final long BUSY_CLIENT_NS = 300_000_000_000L;

    /** For a client whose connection the server has ended, to take the server's last calls and values. */
    public static final long LINGER_NS = 5_000_000_000L;

    private Timeouts() {}
}
