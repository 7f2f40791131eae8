package io.throng.loadtest.internal.bots;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.loop.Loop;
import io.throng.loadtest.internal.child.BareIoChild;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Seal;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/** The clients of the bare I/O measurement. They seal and open datagrams at the bots' rate, and do nothing else. */
public final class BareSwarm implements AutoCloseable {
    private final BotReactor reactor;
    private final Loop loop;
    private final byte[] packet = new byte[Datagrams.MAX_BYTES];
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private final Counters counters = new Counters();

    /** Each client sends {@code perSecond} datagrams of {@code bytes}. */
    public BareSwarm(IoPath io, InetSocketAddress server, BareIoChild.Start start, double perSecond, int bytes) {
        var random = new SplittableRandom(1);
        long intervalNs = (long) (1e9 / perSecond);
        reactor = new BotReactor(io, intervalNs, System::nanoTime, random);
        AesGcm cipher = io.newCipher();
        long firstNs = System.nanoTime() + 1_000_000_000L;
        for (int id = 1; id <= start.clients(); id++) {
            Seal seal = start.seal(cipher, true, id);
            long firstTickNs = firstNs + random.nextLong(intervalNs);
            reactor.open(List.of(server), BotLink.perfect(), firstTickNs, port -> new BotReactor.Handler() {
                @Override
                public void onDatagram(byte[] received, int length, long nowNs) {
                    seal.open(received, length, packet, counters);
                }

                @Override
                public void afterTicks(long nowNs) {}

                @Override
                public boolean onTick(long dueNs, long nowNs) {
                    port.send(0, datagram, seal.seal(packet, bytes - Seal.MAX_OVERHEAD_BYTES, datagram));
                    return true;
                }
            });
        }
        // If this thread fails, the bare server counts too few datagrams, and the measurement is discarded.
        loop = new Loop("bare-bots", Loop.sleeping(), reactor::poll, new CompletableFuture<>());
    }

    @Override
    public void close() {
        loop.close();
        reactor.close();
    }
}
