package io.throng.gateway.internal.udp;

import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.DatagramSink;
import java.net.InetSocketAddress;

/**
 * A non-blocking UDP socket that serves many peers from one thread. Outgoing datagrams gather and go to the kernel in a
 * run, since a system call between every two clients would push the shared encodings out of the cache.
 */
public interface UdpPort extends DatagramSink, AutoCloseable {
    /** What each of the socket's buffers is asked to hold. */
    int SOCKET_BUFFER_BYTES = 4 << 20;

    /** The most datagrams that wait for a flush, and that one system call receives. */
    int BATCH = 64;

    InetSocketAddress address();

    /**
     * Hands over up to {@code limit} datagrams, and returns how many. A datagram that is too long is cut to one byte
     * over the protocol's limit, so that it still shows as too long.
     */
    int receive(int limit, DatagramReceiver receiver);

    long datagramsSent();

    long bytesSent();

    @Override
    void close();
}
