package io.throng.gateway.internal.session;

import io.throng.gateway.internal.uplink.Uplink;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import java.net.InetSocketAddress;

/** What a gateway's sessions share. The buffers are scratch space for whichever is being served. */
final class Wire {
    final byte[] incoming = new byte[Datagrams.MAX_BYTES];
    final byte[] outgoing = new byte[Packets.MAX_BYTES];
    final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    final Uplink uplink;
    final Counters counters;
    private final DatagramSink sink;

    Wire(DatagramSink sink, Uplink uplink, Counters counters) {
        this.sink = sink;
        this.uplink = uplink;
        this.counters = counters;
    }

    void send(byte[] bytes, int length, InetSocketAddress to) {
        if (!sink.send(bytes, length, to)) {
            counters.add(Counter.DATAGRAMS_UNSENT);
        }
    }
}
