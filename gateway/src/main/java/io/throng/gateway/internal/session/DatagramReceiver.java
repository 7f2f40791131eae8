package io.throng.gateway.internal.session;

/** Takes a datagram. The array and the endpoint are reused once this returns. */
public interface DatagramReceiver {
    void onDatagram(byte[] datagram, int length, Endpoint from);
}
