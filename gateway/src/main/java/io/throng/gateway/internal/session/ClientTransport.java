package io.throng.gateway.internal.session;

import io.throng.base.internal.limits.Timeouts;
import io.throng.model.DisconnectReason;

/** The way to one client: sealed datagrams, or a WebSocket. */
public interface ClientTransport {
    /** Never blocks, and may lose the packet. Returns what it takes on the wire. */
    int send(byte[] packet, int length);

    /** The gateway has taken a token that came on this line. These are the capabilities that both ends have. */
    default void accept(int capabilities) {}

    /** The session has ended. A line that is a connection of its own closes. */
    default void close(DisconnectReason reason, String detail) {}

    default long silenceLimitNs() {
        return Timeouts.CLIENT_NS;
    }

    /** Whether whatever is sent is sure to arrive, even if the line is closed straight afterwards. */
    default boolean isLossless() {
        return false;
    }
}
