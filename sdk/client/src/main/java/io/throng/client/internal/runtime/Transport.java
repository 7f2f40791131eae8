package io.throng.client.internal.runtime;

import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Dialer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A path for datagrams to and from a token's gateways. Only {@link #locate} blocks, and any thread may send. */
public interface Transport extends Dialer.Sink {
    /** Copies the next datagram into {@code buffer} and returns its length, or -1 if none waits. */
    int receive(byte[] buffer);

    void close();

    /**
     * Finds the gateways of another world, which may block, so call it on a worker. Returns what opens a path to them.
     *
     * @throws IllegalArgumentException if no gateway's name resolves
     */
    default Supplier<Transport> locate(ConnectToken token) {
        return UdpTransport.locate(token.gateways());
    }

    /**
     * Implements {@link #receive} for a transport that is a queue. {@code datagram} is the queue's next, or null if it
     * is empty.
     */
    static int copyOut(byte @Nullable [] datagram, byte[] buffer) {
        if (datagram == null) {
            return -1;
        }
        System.arraycopy(datagram, 0, buffer, 0, datagram.length);
        return datagram.length;
    }
}
