package io.throng.gateway.internal.session;

import io.throng.base.internal.limits.Timeouts;
import io.throng.model.DisconnectReason;

/** Carries packets to one client: in sealed datagrams, or over a WebSocket. */
public interface ClientTransport {
    /** Never blocks, and may lose the packet. Returns the bytes that the packet takes on the wire. */
    int send(byte[] packet, int length);

    /** Tells the client that its token was accepted, and which capabilities both ends have. */
    default void accept(int capabilities) {}

    /** The session has ended. A transport with a connection of its own closes that connection. */
    default void close(DisconnectReason reason, String detail) {}

    default long silenceLimitNs() {
        return Timeouts.CLIENT_NS;
    }

    /** Whether every packet sent is sure to arrive, even if the transport is closed straight afterwards. */
    default boolean isLossless() {
        return false;
    }
}
