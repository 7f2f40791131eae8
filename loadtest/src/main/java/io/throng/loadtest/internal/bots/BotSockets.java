package io.throng.loadtest.internal.bots;

import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.protocol.internal.seal.Dialer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;

/** A UDP socket for each of many bots, all on one thread. A send or a receive that fails counts as loss. */
interface BotSockets extends AutoCloseable {
    int SOCKET_BUFFER_BYTES = 1 << 20;

    /** A closed socket sends nothing, and delivers nothing more to its reader. */
    interface Socket extends Dialer.Sink {
        void close();
    }

    interface Reader {
        /** The array is reused once this returns. */
        void onDatagram(byte[] datagram, int length);

        /** A hint that the socket has no more datagrams for now. */
        void onDrained();

        /** The reader's index in the {@link WorkingSets} that were passed to {@link BotSockets#of}. */
        int seat();
    }

    /** @param receiving the objects to prefetch for each reader before it handles a datagram */
    static BotSockets of(IoPath io, WorkingSets receiving) {
        try {
            return io.isBatched() ? new EpollSockets(receiving) : new SelectorSockets();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A socket with only one server is connected to it, which saves the kernel a route lookup for each datagram. */
    Socket open(List<InetSocketAddress> servers, Reader reader) throws IOException;

    /** Reads everything that each socket holds, so that a late poll leaves no queue behind. It never blocks. */
    void poll() throws IOException;

    /** Sends any queued datagrams. Closing a socket also sends them. */
    default void flush() {}

    @Override
    void close();
}
