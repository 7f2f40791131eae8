package io.throng.gateway.internal.session;

/** Where a gateway's datagrams go: a socket, or a simulated network. */
public interface DatagramSink {
    /**
     * Sends a datagram, or queues it until {@link #flush}. It never blocks, and returns false if it dropped the
     * datagram at once. The array and the endpoint are reused once this returns.
     */
    boolean send(byte[] datagram, int length, Endpoint to);

    /** Sends what is queued, and returns how many queued datagrams have been dropped since the last call. */
    default int flush() {
        return 0;
    }

    /** See {@link ClientTransport#isLossless}. */
    default boolean isLossless(Endpoint to) {
        return false;
    }
}
