package io.throng.client.internal.runtime;

import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.NotYetConnectedException;

/** A UDP socket of the client's own. A failure to send or receive counts as loss, and the time-out has the last word. */
public final class UdpTransport implements Transport {
    private static final int SOCKET_BUFFER_BYTES = 1 << 20;

    private final DatagramChannel channel;
    private final ByteBuffer scratch;
    private final InetSocketAddress gateway;

    /** {@code scratch} is from {@link #newScratch}, and transports on one thread may share it. */
    public UdpTransport(InetSocketAddress gateway, ByteBuffer scratch) throws IOException {
        this.scratch = scratch;
        this.gateway = gateway;
        channel = DatagramChannel.open(
                gateway.getAddress() instanceof Inet4Address
                        ? StandardProtocolFamily.INET
                        : StandardProtocolFamily.INET6);
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                    .connect(gateway)
                    .configureBlocking(false);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    public static ByteBuffer newScratch() {
        return ByteBuffer.allocateDirect(Datagrams.MAX_BYTES);
    }

    public DatagramChannel channel() {
        return channel;
    }

    @Override
    public void send(byte[] datagram, int length) {
        try {
            channel.write(scratch.clear().put(datagram, 0, length).flip());
        } catch (IOException | NotYetConnectedException e) {
            // Lost.
        }
    }

    @Override
    public void reroute() {
        try {
            channel.disconnect().connect(gateway);
        } catch (IOException e) {
            // There is no route yet. It is asked again.
        }
    }

    @Override
    public int receive(byte[] buffer) {
        try {
            int length = channel.read(scratch.clear());
            scratch.get(0, buffer, 0, length);
            return length > 0 ? length : -1;
        } catch (IOException | NotYetConnectedException e) {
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
