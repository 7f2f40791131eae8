package io.throng.gateway.internal.service;

import io.throng.gateway.internal.core.DatagramBatch;
import io.throng.gateway.internal.core.Gateway;
import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.DatagramSink;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.SetupException;
import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.agrona.CloseHelper;

/** A non-blocking UDP socket that serves many peers from one thread. */
public final class UdpPort implements DatagramSink, AutoCloseable {
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    private final DatagramChannel channel;
    private final InetSocketAddress address;
    // One byte over the limit, so that an oversized datagram shows as one.
    private final byte[] received = new byte[Datagrams.MAX_BYTES + 1];
    private final ByteBuffer in = ByteBuffer.allocateDirect(received.length);
    private final ByteBuffer out = ByteBuffer.allocateDirect(Datagrams.MAX_BYTES);
    private long datagramsSent;
    private long bytesSent;

    public UdpPort(InetSocketAddress listen) {
        DatagramChannel opened = null;
        try {
            opened = DatagramChannel.open(
                    listen.getAddress() instanceof Inet4Address
                            ? StandardProtocolFamily.INET
                            : StandardProtocolFamily.INET6);
            opened.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES);
            opened.setOption(StandardSocketOptions.SO_SNDBUF, SOCKET_BUFFER_BYTES);
            opened.bind(listen).configureBlocking(false);
            channel = opened;
            address = (InetSocketAddress) opened.getLocalAddress();
        } catch (IOException | UnsupportedOperationException e) {
            CloseHelper.quietClose(opened);
            throw new SetupException(
                    "cannot listen on " + Addresses.format(listen) + " (" + e.getMessage()
                            + "); stop what is using it, or choose another address",
                    e);
        }
    }

    public InetSocketAddress address() {
        return address;
    }

    /** Gives a gateway what has arrived, through an empty batch. Returns true if there may be more. */
    public boolean feed(Gateway gateway, DatagramBatch batch, long nowNs) {
        long epochSecond = System.currentTimeMillis() / 1000;
        for (int taken = 0; taken < GatewayService.RECEIVE_BATCH; taken += DatagramBatch.CAPACITY) {
            int count = receive(DatagramBatch.CAPACITY, batch);
            gateway.onDatagrams(batch, nowNs, epochSecond);
            if (count < DatagramBatch.CAPACITY) {
                return false;
            }
        }
        return true;
    }

    /** Hands over up to {@code limit} datagrams, and returns how many. */
    public int receive(int limit, DatagramReceiver receiver) {
        try {
            for (int count = 0; count < limit; count++) {
                var from = (InetSocketAddress) channel.receive(in.clear());
                if (from == null) {
                    return count;
                }
                in.get(0, received, 0, in.position());
                receiver.onDatagram(received, in.position(), from);
            }
            return limit;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean send(byte[] datagram, int length, InetSocketAddress to) {
        try {
            int sent = channel.send(out.clear().put(datagram, 0, length).flip(), to);
            datagramsSent += sent > 0 ? 1 : 0;
            bytesSent += sent;
            return sent > 0;
        } catch (IOException e) {
            // One client's unreachable address is no reason to stop serving the others.
            return false;
        }
    }

    long datagramsSent() {
        return datagramsSent;
    }

    long bytesSent() {
        return bytesSent;
    }

    @Override
    public void close() {
        CloseHelper.quietClose(channel);
    }
}
