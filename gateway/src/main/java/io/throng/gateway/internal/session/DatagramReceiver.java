package io.throng.gateway.internal.session;

/** Takes a datagram. The array and the endpoint are reused once this returns. */
public interface DatagramReceiver {
    void onDatagram(byte[] datagram, int length, Endpoint from);

    /** Hears ahead of a batch which sessions its datagrams claim to be for, so that it can prefetch them. */
    default void expect(int[] sessionIds, int count) {}
}
