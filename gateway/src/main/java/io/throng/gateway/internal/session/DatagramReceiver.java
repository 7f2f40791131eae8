package io.throng.gateway.internal.session;

/** Takes a datagram. The array and the endpoint are reused once this returns. */
public interface DatagramReceiver {
    void onDatagram(byte[] datagram, int length, Endpoint from);

    /** Announces the session ids that the next batch of datagrams claims, so that the receiver can prefetch those sessions. */
    default void expect(int[] sessionIds, int count) {}
}
