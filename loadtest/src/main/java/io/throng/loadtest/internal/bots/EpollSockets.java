package io.throng.loadtest.internal.bots;

import io.throng.base.internal.bits.ByteSink;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.udp.CFunction;
import io.throng.gateway.internal.udp.Linux;
import io.throng.gateway.internal.udp.MessageVector;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Linux sockets behind edge-triggered epoll. One system call empties a socket, and nothing is allocated. A run of
 * datagrams that a gateway sent as one message is read as one ({@code UDP_GRO}). The calls are
 * made in runs, apart from the bots' own work, since alternating between the two costs about a twentieth more CPU.
 */
final class EpollSockets implements BotSockets {
    private static final CFunction CREATE = Linux.function("epoll_create1");
    private static final CFunction CONTROL = Linux.function("epoll_ctl");
    private static final CFunction WAIT = Linux.function("epoll_wait");
    private static final CFunction CONNECT = Linux.function("connect");
    private static final int EPOLL_CLOEXEC = 0x80000;
    private static final int EPOLL_CTL_ADD = 1;
    private static final int EPOLLIN = 1;
    private static final int EPOLLET = 1 << 31;
    private static final int ECONNREFUSED = 111;

    /** {@code struct epoll_event} is packed on x86-64 only. Its last eight bytes are the caller's. */
    private static final int EVENT_BYTES = System.getProperty("os.arch").equals("amd64") ? 12 : 16;

    private static final int EVENT_DATA = EVENT_BYTES - Long.BYTES;
    private static final int READ_BATCH = 16;
    private static final int RUN = 32;
    private static final int FIRST_CAPACITY = 256;

    private final int epoll = Linux.check(CREATE.callInt(EPOLL_CLOEXEC, 0, 0, 0, 0));
    private final UnsafeBuffer address = CFunction.allocate(Linux.ADDRESS_BYTES);
    private final UnsafeBuffer registration = CFunction.allocate(EVENT_BYTES);
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private @Nullable Descriptor[] byNumber = new Descriptor[FIRST_CAPACITY];
    private UnsafeBuffer events = CFunction.allocate(FIRST_CAPACITY * EVENT_BYTES);
    private boolean isClosed;

    // Datagrams that have been read, and the socket of each.
    private final MessageVector in = MessageVector.forRuns(RUN + READ_BATCH);
    private final Descriptor[] receivers = new Descriptor[RUN + READ_BATCH];
    private final WorkingSets memory;
    private int received;

    // Datagrams that wait to be sent, end to end.
    private final UnsafeBuffer out = CFunction.allocate(RUN * Datagrams.MAX_BYTES);
    private final Descriptor[] senders = new Descriptor[RUN];
    private final int[] gateways = new int[RUN];
    private final int[] offsets = new int[RUN + 1];
    private int queued;

    EpollSockets(WorkingSets receiving) throws IOException {
        memory = receiving;
    }

    @Override
    public Socket open(List<InetSocketAddress> servers, Reader reader) throws IOException {
        var socket = new Descriptor(servers, reader);
        if (socket.number >= byNumber.length) {
            byNumber = Arrays.copyOf(byNumber, 2 * socket.number);
            events = CFunction.allocate(byNumber.length * EVENT_BYTES);
        }
        byNumber[socket.number] = socket;
        Linux.setOption(socket.number, Linux.SOL_SOCKET, Linux.SO_RCVBUF, SOCKET_BUFFER_BYTES);
        // A kernel that is too old for this hands over each datagram alone.
        Linux.setOption(socket.number, Linux.SOL_UDP, Linux.UDP_GRO, 1);
        if (socket.isConnected) {
            socket.aimAt(0);
            Linux.check(CONNECT.callInt(socket.number, address.addressOffset(), Linux.ADDRESS_BYTES, 0, 0));
        }
        registration.putInt(0, EPOLLIN | EPOLLET);
        registration.putInt(EVENT_DATA, socket.number);
        Linux.check(CONTROL.callInt(epoll, EPOLL_CTL_ADD, socket.number, registration.addressOffset(), 0));
        return socket;
    }

    @Override
    public void poll() throws IOException {
        UnsafeBuffer ready = events;
        int count = Linux.check(WAIT.callInt(epoll, ready.addressOffset(), byNumber.length, 0, 0));
        for (int i = 0; i < count; i++) {
            Descriptor socket = byNumber[ready.getInt(i * EVENT_BYTES + EVENT_DATA)];
            if (socket != null) {
                drain(socket);
            }
        }
        handOver(null);
    }

    @Override
    public void flush() {
        for (int i = 0; i < queued; i++) {
            senders[i].transmit(gateways[i], out.addressOffset() + offsets[i], offsets[i + 1] - offsets[i]);
        }
        queued = 0;
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            Arrays.stream(byNumber).filter(Objects::nonNull).forEach(Descriptor::close);
            Linux.close(epoll);
        }
    }

    private void drain(Descriptor socket) {
        for (boolean hasMore = true; hasMore && socket.isOpen; ) {
            int count = Linux.RECVMMSG.callInt(socket.number, in.pointer(received), READ_BATCH, 0, 0);
            // If its server was not listening, a connected socket gives ECONNREFUSED once, ahead of its datagrams.
            hasMore = count == READ_BATCH || (count < 0 && Linux.errno() == ECONNREFUSED);
            for (; count > 0; count--) {
                receivers[received++] = socket;
            }
            if (received >= RUN) {
                handOver(hasMore ? socket : null);
            }
        }
    }

    /** Gives each received datagram to its reader. {@code unfinished} is a socket that may hold more, so it is not drained yet. */
    private void handOver(@Nullable Descriptor unfinished) {
        for (int i = 0; i < received; i++) {
            if (receivers[i].isOpen && (i == 0 || receivers[i] != receivers[i - 1])) {
                memory.add(receivers[i].reader.seat());
            }
        }
        memory.read();
        for (int i = 0; i < received; i++) {
            Descriptor socket = receivers[i];
            in.takeRun(i, datagram, socket);
            if (socket.isOpen && socket != (i + 1 < received ? receivers[i + 1] : unfinished)) {
                socket.reader.onDrained();
            }
        }
        received = 0;
    }

    private final class Descriptor implements Socket, ByteSink {
        final int number;
        final boolean isConnected;

        /** Null for a server whose name did not resolve. */
        private final @Nullable Endpoint[] servers;

        private final Reader reader;
        private final boolean isIpv4;
        private boolean isOpen = true;

        Descriptor(List<InetSocketAddress> addresses, Reader reader) throws IOException {
            this.reader = reader;
            servers = addresses.stream()
                    .map(server -> server.isUnresolved() ? null : Endpoint.of(server))
                    .toArray(Endpoint[]::new);
            isConnected = servers.length == 1 && servers[0] != null;
            isIpv4 = addresses.stream().noneMatch(server -> server.getAddress() instanceof Inet6Address);
            number = Linux.openUdp(isIpv4);
        }

        @Override
        public void send(int gateway, byte[] bytes, int length) {
            if (isOpen) {
                out.putBytes(offsets[queued], bytes, 0, length);
                senders[queued] = this;
                gateways[queued] = gateway;
                offsets[queued + 1] = offsets[queued] + length;
                if (++queued == RUN) {
                    flush();
                }
            }
        }

        @Override
        public void accept(byte[] bytes, int offset, int length) {
            if (isOpen) {
                reader.onDatagram(bytes, length);
            }
        }

        @Override
        public void close() {
            if (isOpen) {
                flush();
                isOpen = false;
                byNumber[number] = null;
                Linux.close(number);
            }
        }

        /** Writes a server's address for the next system call. Returns false if the server's name did not resolve. */
        boolean aimAt(int gateway) {
            Endpoint server = servers[gateway];
            if (server != null) {
                Linux.writeAddress(address, 0, server, isIpv4);
            }
            return server != null;
        }

        void transmit(int gateway, long pointer, int length) {
            if (isConnected) {
                Linux.SENDTO.call(number, pointer, length, 0, 0, 0);
            } else if (aimAt(gateway)) {
                Linux.SENDTO.call(number, pointer, length, 0, address.addressOffset(), Linux.ADDRESS_BYTES);
            }
        }
    }
}
