package io.throng.gateway.internal.session;

import java.net.InetSocketAddress;

/** Where a gateway's datagrams go: a socket, or a simulated network. */
public interface DatagramSink {
    /** Never blocks. Returns false if the datagram had to be dropped. The array is reused once this returns. */
    boolean send(byte[] datagram, int length, InetSocketAddress to);
}
