package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.client.internal.runtime.UdpTransport;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.settings.SetupException;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.network.DelayLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.agrona.CloseHelper;
import org.jspecify.annotations.Nullable;

/** Many sockets and their timers on one thread. Each socket's traffic passes through its own {@link BotLink}. */
final class Switchboard implements AutoCloseable {
    /** One socket's user. */
    interface Caller {
        /** The array is reused once this returns. */
        void onDatagram(byte[] datagram, int length, long nowNs);

        /** Reads what a datagram, or else a tick, will need. See {@link Prefetch}. */
        long prefetch(boolean forDatagram);

        /** Returns false to have no more ticks. */
        boolean onTick(long dueNs, long nowNs);
    }

    private static final int PREFETCH_BATCH = 32;
    private static final int MAX_READS = 16;

    private static final long MAX_BEHIND_NS = 500_000_000;
    private static final int LONG_BYTES = Datagrams.MAX_BYTES * 3 / 4;

    private final List<Line> ready = new ArrayList<>();
    private final Selector selector;
    private final DelayLine delayLine;
    private final long tickNs;
    private final ByteBuffer scratch = UdpTransport.newScratch();
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private final PriorityQueue<Line> timers = new PriorityQueue<>((a, b) -> Long.signum(a.dueNs - b.dueNs));
    private long lastPollNs = System.nanoTime();
    private long behindNs;

    Switchboard(long tickNs, RandomGenerator random) {
        this.tickNs = tickNs;
        delayLine = new DelayLine(random);
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Opens a socket for the caller that {@code factory} makes, which ticks from {@code firstTickNs}. */
    <C extends Caller> C open(
            List<InetSocketAddress> servers, BotLink link, long firstTickNs, Function<Line, C> factory) {
        try {
            var line = new Line(new UdpTransport(servers, scratch), link, firstTickNs);
            if (servers.size() == 1 && !servers.get(0).isUnresolved()) {
                // It saves the kernel a route lookup for each datagram.
                line.socket.channel().connect(servers.get(0));
            }
            C caller = factory.apply(line);
            line.caller = caller;
            line.socket.channel().register(selector, SelectionKey.OP_READ, line);
            timers.add(line);
            return caller;
        } catch (IOException e) {
            throw new SetupException(
                    "cannot open a socket for bot " + (selector.keys().size() + 1) + " (" + e.getMessage()
                            + "); use fewer --bots",
                    e);
        }
    }

    /** Handles what has arrived and what is due. Returns true if it is so busy that it should not idle. */
    boolean poll() {
        long startNs = System.nanoTime();
        try {
            selector.selectNow(key -> ready.add((Line) key.attachment()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // A poll takes one round from each socket, so polls that are over a tick apart leave a queue that only grows.
        behindNs = Math.max(0, behindNs + (startNs - lastPollNs) - tickNs);
        lastPollNs = startNs;
        boolean isCatchingUp = behindNs > MAX_BEHIND_NS;
        forEachReady(true, isCatchingUp ? Line::readTwice : Line::read);
        behindNs -= isCatchingUp ? tickNs : 0;
        long nowNs = System.nanoTime();
        delayLine.deliver(nowNs);
        while (!timers.isEmpty() && nowNs - timers.element().dueNs >= 0) {
            ready.add(timers.remove());
        }
        forEachReady(false, Line::tick);
        return System.nanoTime() - startNs > 1_000_000;
    }

    @Override
    public void close() {
        List.copyOf(selector.keys()).forEach(key -> CloseHelper.quietClose(key.channel()));
        CloseHelper.quietClose(selector);
    }

    private void forEachReady(boolean forDatagram, Consumer<Line> action) {
        for (int first = 0; first < ready.size(); first += PREFETCH_BATCH) {
            List<Line> batch = ready.subList(first, Math.min(ready.size(), first + PREFETCH_BATCH));
            long prefetched = 0;
            for (Line line : batch) {
                prefetched += line.down.datagrams()
                        + line.up.datagrams()
                        + (line.socket.channel().isOpen() ? 1 : 0)
                        + requireNonNull(line.caller).prefetch(forDatagram);
            }
            Prefetch.keep(prefetched);
            batch.forEach(action);
        }
        ready.clear();
    }

    /** One socket, and the traffic that has crossed it, counted before any is lost. */
    final class Line implements Dialer.Sink {
        final WireCount down = new WireCount();
        final WireCount up = new WireCount();

        private final UdpTransport socket;
        private final BotLink link;
        private final boolean isImpaired;

        private @Nullable Caller caller;
        private long dueNs;

        private Line(UdpTransport socket, BotLink link, long dueNs) {
            this.socket = socket;
            this.link = link;
            isImpaired = link.isImpaired();
            this.dueNs = dueNs;
        }

        @Override
        public void send(int gateway, byte[] bytes, int length) {
            up.add(length);
            if (isImpaired) {
                link.up(delayLine, bytes, length, late -> socket.send(gateway, late, late.length), System.nanoTime());
            } else {
                socket.send(gateway, bytes, length);
            }
        }

        /** Closes the socket once what is delayed on its way out has gone. */
        void hangUp() {
            var after = new Conditions(0, link.longestDelayNs(), 0, 0);
            delayLine.send(datagram, 0, after, unused -> socket.close(), System.nanoTime() + 1);
        }

        private void tick() {
            if (requireNonNull(caller).onTick(dueNs, System.nanoTime())) {
                dueNs += tickNs;
                timers.add(this);
            }
        }

        /** It stops after a short datagram, which is probably the last of its round, to save a read that finds nothing. */
        private void read() {
            int length = Datagrams.MAX_BYTES;
            for (int i = 0;
                    i < MAX_READS && length >= LONG_BYTES && socket.channel().isOpen();
                    i++) {
                length = socket.receive(datagram);
                if (length >= 0) {
                    onArrival(length);
                }
            }
        }

        /** No more than that, or the jitter would shuffle seconds of datagrams among each other. */
        private void readTwice() {
            read();
            read();
        }

        private void onArrival(int length) {
            down.add(length);
            if (isImpaired) {
                link.down(delayLine, datagram, length, late -> deliver(late, late.length), System.nanoTime());
            } else {
                deliver(datagram, length);
            }
        }

        private void deliver(byte[] bytes, int length) {
            requireNonNull(caller).onDatagram(bytes, length, System.nanoTime());
        }
    }
}
