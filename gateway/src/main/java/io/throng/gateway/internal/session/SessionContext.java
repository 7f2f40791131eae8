package io.throng.gateway.internal.session;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import java.util.HashSet;
import java.util.Set;
import java.util.random.RandomGenerator;

/** What a gateway's sessions share. */
final class SessionContext {
    // Scratch space for whichever session is being served.
    final byte[] incoming = new byte[Datagrams.MAX_BYTES];
    final byte[] outgoing = new byte[Packets.MAX_BYTES];
    final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    final AesGcm cipher;
    final Uplink uplink;
    final Counters counters;
    final RandomGenerator random;
    final Admission admission;
    /** The ids of the tokens whose sessions here are outdated. Those clients may come back even if the gateway is full or draining. */
    final Set<Long> outdatedTokens = new HashSet<>();

    /** Whether the engine has been silent for so long that clients would do better elsewhere. */
    boolean lacksEngine;

    /** The gateway's {@link AwakeClock}. */
    long awakeNs;

    private final DatagramSink sink;

    SessionContext(
            DatagramSink sink,
            AesGcm cipher,
            Uplink uplink,
            Counters counters,
            RandomGenerator random,
            Admission admission) {
        this.admission = admission;
        this.random = random;
        this.sink = sink;
        this.cipher = cipher;
        this.uplink = uplink;
        this.counters = counters;
    }

    void send(byte[] bytes, int length, Endpoint to) {
        if (!sink.send(bytes, length, to)) {
            counters.add(GatewayCounter.DATAGRAMS_UNSENT);
        }
    }

    boolean isLossless(Endpoint to) {
        return sink.isLossless(to);
    }

    void flush() {
        counters.add(GatewayCounter.DATAGRAMS_UNSENT, sink.flush());
    }
}
