package io.throng.gateway.internal.session;

import java.net.InetSocketAddress;

/** Takes a datagram, whose array is reused once this returns. */
public interface DatagramReceiver {
    void onDatagram(byte[] datagram, int length, InetSocketAddress from);
}
