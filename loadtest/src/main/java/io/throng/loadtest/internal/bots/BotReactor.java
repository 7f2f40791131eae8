package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.base.internal.text.SetupException;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.jvm.Seats;
import io.throng.link.internal.jvm.WorkingSets;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.network.DelayLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Many sockets and their timers on one thread. Each socket's traffic passes through its own {@link BotLink}.
 *
 * <p>A poll leaves nothing waiting, however late it is: each socket is read until it is empty, and each handler runs all
 * its due ticks and then sends once. So bots that are short of CPU send less often, and build no queue.
 */
final class BotReactor implements AutoCloseable {
    /** The bot that uses one socket. */
    interface Handler {
        /** The array is reused once this returns. */
        void onDatagram(byte[] datagram, int length, long nowNs);

        /** Returns false to have no more ticks. */
        boolean onTick(long dueNs, long nowNs);

        /** Runs after all the ticks that were due, so that a late bot sends only once. */
        void afterTicks(long nowNs);

        /** The root of the {@link Hot} objects that receiving and sending need, beyond the handler's own. */
        default @Nullable Object connection() {
            return null;
        }

        default boolean maySend(long nowNs) {
            return true;
        }

        /** Touches any other memory that a tick needs. See {@link Prefetch}. */
        default long prefetch(boolean isSending) {
            return 0;
        }
    }

    private static final int PREFETCH_BOTS = 16;
    private static final long BUSY_NS = 1_000_000;

    private final BotSockets sockets;
    private final LongSupplier clock;
    private final DelayLine delayLine;
    private final TickWheel<Port> wheel;
    private final Predicate<Port> ticker = this::collectIfDue;
    private final List<Port> due = new ArrayList<>();
    private final long tickNs;
    private final Seats seats = new Seats();
    private final WorkingSets ticking = new WorkingSets(Hot.Job.SENDING);
    private final WorkingSets sending = new WorkingSets(Hot.Job.SENDING);
    private final WorkingSets receiving = new WorkingSets(Hot.Job.RECEIVING);
    private int opened;
    private long pollNs;

    BotReactor(IoPath io, long tickNs, LongSupplier clock, RandomGenerator random) {
        this.tickNs = tickNs;
        this.clock = clock;
        sockets = BotSockets.of(io, receiving);
        delayLine = new DelayLine(random);
        wheel = new TickWheel<>(tickNs, clock.getAsLong());
    }

    /** Opens a socket for the handler that {@code factory} makes, which ticks from {@code firstTickNs}. */
    <C extends Handler> C open(
            List<InetSocketAddress> servers, BotLink link, long firstTickNs, Function<Port, C> factory) {
        opened++;
        try {
            var port = new Port(servers, link, firstTickNs);
            C handler = factory.apply(port);
            port.handler = handler;
            ticking.put(port.seat, port);
            Object connection = handler.connection();
            if (connection != null) {
                sending.put(port.seat, connection);
            }
            if (connection != null && !port.isImpaired) {
                receiving.put(port.seat, connection);
            }
            wheel.add(port, firstTickNs);
            return handler;
        } catch (IOException e) {
            throw new SetupException(
                    "cannot open a socket for bot " + opened + " (" + e.getMessage() + "); use fewer --bots", e);
        }
    }

    /** Handles what has arrived and what is due. Returns true if it is so busy that it should not idle. */
    boolean poll() {
        long startNs = clock.getAsLong();
        try {
            sockets.poll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        delayLine.deliver(clock.getAsLong());
        pollNs = clock.getAsLong();
        wheel.advance(pollNs, ticker);
        tickDue();
        sockets.flush();
        return clock.getAsLong() - startNs > BUSY_NS;
    }

    @Override
    public void close() {
        sockets.close();
    }

    private boolean collectIfDue(Port port) {
        if (port.isTicking && pollNs - port.dueNs >= 0) {
            due.add(port);
        }
        return port.isTicking;
    }

    private void tickDue() {
        for (int first = 0; first < due.size(); first += PREFETCH_BOTS) {
            int end = Math.min(due.size(), first + PREFETCH_BOTS);
            for (int i = first; i < end; i++) {
                ticking.add(due.get(i).seat);
            }
            ticking.read();
            for (int i = first; i < end; i++) {
                if (requireNonNull(due.get(i).handler).maySend(pollNs)) {
                    sending.add(due.get(i).seat);
                }
            }
            sending.read();
            long sum = 0;
            for (int i = first; i < end; i++) {
                Handler handler = requireNonNull(due.get(i).handler);
                sum += handler.prefetch(handler.maySend(pollNs));
            }
            Prefetch.keep(sum);
            for (int i = first; i < end; i++) {
                due.get(i).tickIfDue();
            }
        }
        due.clear();
    }

    /** One socket, and the traffic that has crossed it, counted before any is lost. */
    final class Port implements Dialer.Sink, BotSockets.Reader {
        @Hot
        final WireCount down = new WireCount();

        @Hot
        final WireCount up = new WireCount();

        @Hot
        private final BotSockets.Socket socket;

        @Hot
        private final BotLink link;

        private final boolean isImpaired;

        // The delay line's destinations: this socket's handler, and each server.
        private final ByteSink toHandler = (bytes, offset, length) -> deliver(bytes, length);
        private final List<ByteSink> toServers;

        @Hot
        private @Nullable Handler handler;

        private final int seat = seats.take();
        private long dueNs;
        private boolean isTicking = true;

        private Port(List<InetSocketAddress> servers, BotLink link, long dueNs) throws IOException {
            this.link = link;
            this.dueNs = dueNs;
            isImpaired = link.isImpaired();
            socket = sockets.open(servers, this);
            toServers = IntStream.range(0, servers.size())
                    .<ByteSink>mapToObj(server -> (bytes, offset, length) -> socket.send(server, bytes, length))
                    .toList();
        }

        @Override
        public void send(int gateway, byte[] bytes, int length) {
            up.add(length);
            if (isImpaired) {
                link.up(delayLine, bytes, length, toServers.get(gateway), clock.getAsLong());
            } else {
                socket.send(gateway, bytes, length);
            }
        }

        @Override
        public void onDatagram(byte[] datagram, int length) {
            down.add(length);
            if (isImpaired) {
                link.down(delayLine, datagram, length, toHandler, clock.getAsLong());
            } else {
                deliver(datagram, length);
            }
        }

        /** A tick that is due runs now, while the handler and its socket are in the cache. */
        @Override
        public void onDrained() {
            if (!isImpaired) {
                tickIfDue();
            }
        }

        @Override
        public int seat() {
            return seat;
        }

        /** Closes the socket after its delayed outgoing datagrams have been sent. */
        void close() {
            ticking.remove(seat);
            sending.remove(seat);
            receiving.remove(seat);
            seats.free(seat);
            var after = new Conditions(0, link.longestDelayNs(), 0, 0);
            delayLine.send(new byte[0], 0, after, (bytes, offset, length) -> socket.close(), clock.getAsLong() + 1);
        }

        private void tickIfDue() {
            long nowNs = clock.getAsLong();
            if (nowNs - dueNs >= 0) {
                for (; isTicking && nowNs - dueNs >= 0; dueNs += tickNs) {
                    isTicking = requireNonNull(handler).onTick(dueNs, nowNs);
                }
                if (isTicking) {
                    requireNonNull(handler).afterTicks(nowNs);
                }
            }
        }

        private void deliver(byte[] bytes, int length) {
            requireNonNull(handler).onDatagram(bytes, length, clock.getAsLong());
        }
    }
}
