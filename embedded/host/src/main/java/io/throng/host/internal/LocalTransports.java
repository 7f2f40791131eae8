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

/** Queues that stand in for the sockets of local players. A full queue loses the datagram, as a socket would. */
final class LocalTransports {
    private static final int QUEUE_DATAGRAMS = 4096;

    /** No datagram from a network comes from the wildcard address, so its ports can identify the local players. */
    private static final InetAddress NOWHERE = new InetSocketAddress(0).getAddress();

    @SuppressWarnings("ArrayRecordComponent")
    private record Datagram(byte[] bytes, InetSocketAddress from) {}

    private final Map<InetSocketAddress, QueueTransport> transports = new ConcurrentHashMap<>();
    private final BlockingQueue<Datagram> toGateway = new ArrayBlockingQueue<>(QUEUE_DATAGRAMS);
    private final AtomicInteger opened = new AtomicInteger();

    /** Any thread. */
    Transport open() {
        var transport = new QueueTransport(new InetSocketAddress(NOWHERE, opened.incrementAndGet() & 0xFFFF));
        transports.put(transport.address, transport);
        return transport;
    }

    static boolean isLocal(InetSocketAddress address) {
        return address.getAddress().isAnyLocalAddress();
    }

    boolean send(byte[] datagram, int length, InetSocketAddress to) {
        QueueTransport transport = transports.get(to);
        return transport == null || transport.toClient.offer(Arrays.copyOf(datagram, length));
    }

    void receive(DatagramReceiver receiver) {
        for (int i = 0; i < UdpPort.BATCH && !toGateway.isEmpty(); i++) {
            Datagram next = toGateway.remove();
            receiver.onDatagram(next.bytes, next.bytes.length, Endpoint.of(next.from));
        }
    }

    private final class QueueTransport implements Transport {
        final InetSocketAddress address;
        final BlockingQueue<byte[]> toClient = new ArrayBlockingQueue<>(QUEUE_DATAGRAMS);

        QueueTransport(InetSocketAddress address) {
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
            transports.remove(address);
        }
    }
}
