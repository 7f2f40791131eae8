package io.throng.gateway.internal.session;

import io.throng.gateway.internal.uplink.Uplink;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.Datagrams;
import java.net.InetSocketAddress;
import java.util.random.RandomGenerator;

/**
 * What a gateway's sessions share. Outgoing datagrams gather here and go to the socket in a run, since a system call
 * between every two clients would push the shared encodings out of the cache.
 */
final class Wire {
    private static final int BATCH = 64;

    // Scratch space for whichever session is being served.
    final byte[] incoming = new byte[Datagrams.MAX_BYTES];
    final byte[] outgoing = new byte[Packets.MAX_BYTES];
    final Uplink uplink;
    final Counters counters;
    final RandomGenerator random;
    /** Sessions that the handshake has accepted, and whose client has yet to send a sealed datagram. */
    int pending;
    /** Whether the engine has been silent for so long that clients would do better elsewhere. */
    boolean isOrphaned;

    private final DatagramSink sink;
    private final byte[][] datagrams = new byte[BATCH][Datagrams.MAX_BYTES];
    private final int[] lengths = new int[BATCH];
    private final InetSocketAddress[] addresses = new InetSocketAddress[BATCH];
    private int count;

    Wire(DatagramSink sink, Uplink uplink, Counters counters, RandomGenerator random) {
        this.random = random;
        this.sink = sink;
        this.uplink = uplink;
        this.counters = counters;
    }

    /** Where to write the next datagram. */
    byte[] nextDatagram() {
        return datagrams[count];
    }

    /** Queues what was written there. */
    void send(int length, InetSocketAddress to) {
        lengths[count] = length;
        addresses[count] = to;
        if (++count == BATCH) {
            flush();
        }
    }

    void flush() {
        for (int i = 0; i < count; i++) {
            if (!sink.send(datagrams[i], lengths[i], addresses[i])) {
                counters.add(Counter.DATAGRAMS_UNSENT);
            }
        }
        count = 0;
    }
}
