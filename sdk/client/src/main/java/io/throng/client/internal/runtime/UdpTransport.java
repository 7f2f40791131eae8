package io.throng.client.internal.runtime;

import io.throng.base.internal.text.Addresses;
import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A client's own UDP socket. The socket is not connected, so it can reach any of the token's gateways, and takes a new
 * source address when the machine changes networks. An I/O error counts as packet loss, and a lasting one ends in the
 * link's time-out.
 */
public final class UdpTransport implements Transport {
    private static final int SOCKET_BUFFER_BYTES = 1 << 20;

    private final DatagramChannel channel;
    private final List<InetSocketAddress> gateways;
    private final ByteBuffer scratch;

    /** {@code scratch} is from {@link #newScratch}, and transports on one thread may share it. */
    public UdpTransport(List<InetSocketAddress> gateways, ByteBuffer scratch) throws IOException {
        this.scratch = scratch;
        this.gateways = gateways;
        boolean hasIpv6 = gateways.stream().anyMatch(gateway -> gateway.getAddress() instanceof Inet6Address);
        channel = hasIpv6 ? DatagramChannel.open() : DatagramChannel.open(StandardProtocolFamily.INET);
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                    .bind(null)
                    .configureBlocking(false);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** A gateway whose name does not resolve is treated as down. If no name resolves, this throws. */
    public static List<InetSocketAddress> resolve(List<String> gateways) {
        List<InetSocketAddress> all = gateways.stream()
                .map(Addresses::unresolved)
                .map(named -> new InetSocketAddress(named.getHostString(), named.getPort()))
                .toList();
        return all.stream().allMatch(InetSocketAddress::isUnresolved)
                ? gateways.stream().map(Addresses::parse).toList()
                : all;
    }

    /** Resolves the gateways' names, and returns what opens a socket to them. */
    static Supplier<Transport> locate(List<String> gateways) {
        List<InetSocketAddress> addresses = resolve(gateways);
        return () -> {
            try {
                return new UdpTransport(addresses, newScratch());
            } catch (IOException e) {
                throw new UncheckedIOException("cannot open a socket to " + gateways + ": " + e.getMessage(), e);
            }
        };
    }

    public static ByteBuffer newScratch() {
        return ByteBuffer.allocateDirect(Datagrams.MAX_BYTES);
    }

    public DatagramChannel channel() {
        return channel;
    }

    @Override
    public synchronized void send(int gateway, byte[] datagram, int length) {
        try {
            if (!gateways.get(gateway).isUnresolved()) {
                channel.send(scratch.clear().put(datagram, 0, length).flip(), gateways.get(gateway));
            }
        } catch (IOException | UnsupportedAddressTypeException e) {
            // The datagram counts as lost.
        }
    }

    @Override
    public synchronized int receive(byte[] buffer) {
        try {
            if (channel.receive(scratch.clear()) == null) {
                return -1;
            }
            scratch.get(0, buffer, 0, scratch.position());
            return scratch.position();
        } catch (IOException e) {
            return -1;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
