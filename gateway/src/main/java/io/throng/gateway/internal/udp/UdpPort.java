package io.throng.gateway.internal.udp;

import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.DatagramSink;
import java.net.InetSocketAddress;

/**
 * A non-blocking UDP socket that serves many peers from one thread. Outgoing datagrams gather and go to the kernel in a
 * run, since a system call between every two clients would push the shared encodings out of the cache.
 */
public abstract class UdpPort implements DatagramSink, AutoCloseable {
    /** What each of the socket's buffers is asked to hold. */
    public static final int SOCKET_BUFFER_BYTES = 4 << 20;

    /** The most datagrams that wait for a flush, and that one system call receives. */
    public static final int BATCH = 64;

    // What has become of the queued datagrams. Only dropped starts again at each flush.
    int dropped;
    long datagramsSent;
    long bytesSent;

    public abstract InetSocketAddress address();

    /**
     * Hands over up to {@code limit} datagrams, and returns how many. A datagram that is too long is cut to one byte
     * over the protocol's limit, so that it still shows as too long.
     */
    public abstract int receive(int limit, DatagramReceiver receiver);

    @Override
    public final int flush() {
        sendQueue();
        int count = dropped;
        dropped = 0;
        return count;
    }

    public final long datagramsSent() {
        return datagramsSent;
    }

    public final long bytesSent() {
        return bytesSent;
    }

    @Override
    public abstract void close();

    /** Empties the queue, and counts each datagram as sent or dropped. */
    abstract void sendQueue();
}
