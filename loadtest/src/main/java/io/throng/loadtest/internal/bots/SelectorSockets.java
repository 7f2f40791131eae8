package io.throng.loadtest.internal.bots;

import io.throng.client.internal.runtime.UdpTransport;
import io.throng.protocol.internal.seal.Datagrams;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.List;
import org.agrona.CloseHelper;

/** The Java client's own sockets behind a selector, which work everywhere. */
final class SelectorSockets implements BotSockets {
    private final Selector selector = Selector.open();
    private final ByteBuffer scratch = UdpTransport.newScratch();
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];

    SelectorSockets() throws IOException {}

    @Override
    public Socket open(List<InetSocketAddress> servers, Reader reader) throws IOException {
        var socket = new Channel(new UdpTransport(servers, scratch), reader);
        socket.transport.channel().register(selector, SelectionKey.OP_READ, socket);
        if (servers.size() == 1 && !servers.get(0).isUnresolved()) {
            socket.transport.channel().connect(servers.get(0));
        }
        return socket;
    }

    @Override
    public void poll() throws IOException {
        selector.selectNow(key -> drain((Channel) key.attachment()));
    }

    @Override
    public void close() {
        List.copyOf(selector.keys()).forEach(key -> CloseHelper.quietClose(key.channel()));
        CloseHelper.quietClose(selector);
    }

    private void drain(Channel socket) {
        for (int length; (length = socket.transport.receive(datagram)) >= 0; ) {
            socket.reader.onDatagram(datagram, length);
        }
        if (socket.transport.channel().isOpen()) {
            socket.reader.onDrained();
        }
    }

    private record Channel(UdpTransport transport, Reader reader) implements Socket {
        @Override
        public void send(int gateway, byte[] datagram, int length) {
            transport.send(gateway, datagram, length);
        }

        @Override
        public void close() {
            transport.close();
        }
    }
}
