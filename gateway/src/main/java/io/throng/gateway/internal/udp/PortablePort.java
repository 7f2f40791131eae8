package io.throng.gateway.internal.udp;

import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.Arrays;
import org.agrona.CloseHelper;

/** The JDK's socket, which makes one system call for each datagram. */
final class PortablePort extends UdpPort {
    private final DatagramChannel channel;
    private final InetSocketAddress address;
    private final byte[] received = new byte[Datagrams.MAX_BYTES + 1];
    private final ByteBuffer in = ByteBuffer.allocateDirect(received.length);
    private final Endpoint sender = new Endpoint();
    private final ByteBuffer[] queue = new ByteBuffer[BATCH];
    private final InetSocketAddress[] recipients = new InetSocketAddress[BATCH];
    private int queued;

    PortablePort(InetSocketAddress listen) throws IOException {
        Arrays.setAll(queue, unused -> ByteBuffer.allocateDirect(Datagrams.MAX_BYTES));
        channel = DatagramChannel.open(
                listen.getAddress() instanceof Inet4Address
                        ? StandardProtocolFamily.INET
                        : StandardProtocolFamily.INET6);
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, SOCKET_BUFFER_BYTES);
            channel.bind(listen).configureBlocking(false);
            address = (InetSocketAddress) channel.getLocalAddress();
        } catch (IOException e) {
            CloseHelper.quietClose(channel);
            throw e;
        }
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public int receive(int limit, DatagramReceiver receiver) {
        try {
            for (int count = 0; count < limit; count++) {
                var from = (InetSocketAddress) channel.receive(in.clear());
                if (from == null) {
                    return count;
                }
                in.get(0, received, 0, in.position());
                receiver.onDatagram(received, in.position(), sender.set(from));
            }
            return limit;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean send(byte[] datagram, int length, Endpoint to) {
        queue[queued].clear().put(datagram, 0, length).flip();
        recipients[queued] = to.address();
        if (++queued == BATCH) {
            sendQueue();
        }
        return true;
    }

    @Override
    public void close() {
        CloseHelper.quietClose(channel);
    }

    @Override
    void sendQueue() {
        for (int i = 0; i < queued; i++) {
            int sent;
            try {
                sent = channel.send(queue[i], recipients[i]);
            } catch (IOException | UnsupportedAddressTypeException e) {
                // One client's unreachable address is no reason to stop serving the others.
                sent = 0;
            }
            bytesSent += sent;
            datagramsSent += sent > 0 ? 1 : 0;
            dropped += sent > 0 ? 0 : 1;
        }
        queued = 0;
    }
}
