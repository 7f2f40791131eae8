package io.throng.host.internal;

import io.throng.client.internal.runtime.Transport;
import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.udp.UdpPort;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Queues that stand in for the sockets of local players. A full one loses the datagram, as a socket would. */
final class LocalLines {
    private static final int QUEUE_DATAGRAMS = 4096;

    /** No datagram from a network comes from the wildcard address, so its ports are free to tell the lines apart. */
    private static final InetAddress NOWHERE = new InetSocketAddress(0).getAddress();

    @SuppressWarnings("ArrayRecordComponent")
    private record Datagram(byte[] bytes, InetSocketAddress from) {}

    private final Map<InetSocketAddress, Line> lines = new ConcurrentHashMap<>();
    private final BlockingQueue<Datagram> toGateway = new ArrayBlockingQueue<>(QUEUE_DATAGRAMS);
    private final AtomicInteger opened = new AtomicInteger();

    /** Any thread. */
    Transport open() {
        var line = new Line(new InetSocketAddress(NOWHERE, opened.incrementAndGet() & 0xFFFF));
        lines.put(line.address, line);
        return line;
    }

    static boolean isLocal(InetSocketAddress address) {
        return address.getAddress().isAnyLocalAddress();
    }

    boolean send(byte[] datagram, int length, InetSocketAddress to) {
        Line line = lines.get(to);
        return line == null || line.toClient.offer(Arrays.copyOf(datagram, length));
    }

    void receive(DatagramReceiver receiver) {
        for (int i = 0; i < UdpPort.BATCH && !toGateway.isEmpty(); i++) {
            Datagram next = toGateway.remove();
            receiver.onDatagram(next.bytes, next.bytes.length, Endpoint.of(next.from));
        }
    }

    private final class Line implements Transport {
        final InetSocketAddress address;
        final BlockingQueue<byte[]> toClient = new ArrayBlockingQueue<>(QUEUE_DATAGRAMS);

        Line(InetSocketAddress address) {
            this.address = address;
        }

        @Override
        public void send(int gateway, byte[] datagram, int length) {
            var unused = toGateway.offer(new Datagram(Arrays.copyOf(datagram, length), address));
        }

        @Override
        public int receive(byte[] buffer) {
            return Transport.copyOut(toClient.poll(), buffer);
        }

        @Override
        public void close() {
            lines.remove(address);
        }
    }
}
