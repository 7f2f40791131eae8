package io.throng.model;

/**
 * Moves large payloads between the server and one client, in either direction, using the bandwidth that state and RPCs leave free.
 * Bytes flow only after one end has called {@link #send} and the other {@link #receive}, in either order. So a game first passes
 * the {@link PayloadId} in an RPC, and the receiver decides whether to fetch the payload.
 *
 * <p>Asking again for what is under way returns the same transfer. Each method throws {@link IllegalStateException} if
 * {@link #MAX_AT_ONCE} others are under way in that direction, or the connection has ended.
 */
public interface Transfers {
    int MAX_AT_ONCE = 64;
    int MIN_CHUNK_BYTES = 128;
    int MAX_CHUNK_BYTES = 32 * 1024;

    /** @throws IllegalArgumentException on the server, if the payload is larger than a gateway's cache */
    Transfer send(Payload payload);

    /** Sets aside memory for the whole payload, so check the size of an id that a client names. */
    Transfer receive(PayloadId id);

    /** As {@link #receive(PayloadId)}, in chunks of this size rather than the world's. */
    Transfer receive(PayloadId id, int chunkBytes);

    /**
     * Receives the rest of what a failed transfer was receiving, even if that was on an earlier connection. The other
     * end calls {@link #send} as usual.
     */
    Transfer resume(Transfer failed);
}
