package io.throng.gateway.internal.session;

import io.throng.model.DisconnectReason;
import io.throng.protocol.internal.packet.PacketLink;

/** The way to one client: sealed datagrams, or a WebSocket. */
public interface Line {
    /** Never blocks, and may lose the packet. Returns what it takes on the wire. */
    int send(byte[] packet, int length);

    /** The session has ended. A line that is a connection of its own closes. */
    default void close(DisconnectReason reason, String detail) {}

    default long silenceLimitNs() {
        return PacketLink.TIMEOUT_NS;
    }
}
