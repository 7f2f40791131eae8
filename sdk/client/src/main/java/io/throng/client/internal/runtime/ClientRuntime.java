package io.throng.client.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.Timeouts;
import io.throng.client.Crowd;
import io.throng.client.Disconnect;
import io.throng.client.LinkStats;
import io.throng.client.ThrongClient;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.world.CallObserver;
import io.throng.client.internal.world.ClientWorld;
import io.throng.model.DisconnectReason;
import io.throng.model.Focus;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.World;
import io.throng.model.internal.focus.FocusChoice;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Offloads;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The Java client, on any transport and clock. */
public final class ClientRuntime implements ThrongClient {
    /** Bounds one poll, however fast datagrams come. */
    private static final int MAX_DATAGRAMS_PER_POLL = 4096;

    private static final long BUSY_AFTER_NS = 1_000_000_000L;
    private static final Executor WORKERS = Executors.newCachedThreadPool(Offloads::newThread);

    private final Transport transport;
    private final LongSupplier clock;
    private final Counters counters = new Counters();
    private final ClientWorld world;
    private final ClientLink link;
    private final FocusChoice focus;
    private final LinkMeter meter = new LinkMeter();
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private long lastPollNs;
    private boolean isPolling;
    private volatile boolean isReleased;
    private volatile long lastFlushNs;

    public ClientRuntime(
            ConnectToken token, GameMode game, Transport transport, LongSupplier clock, RandomGenerator random) {
        this(token, game, transport, clock, random, WORKERS);
    }

    public ClientRuntime(
            ConnectToken token,
            GameMode game,
            Transport transport,
            LongSupplier clock,
            RandomGenerator random,
            Executor workers) {
        this.transport = transport;
        this.clock = clock;
        lastPollNs = clock.getAsLong();
        lastFlushNs = lastPollNs;
        world = new ClientWorld(game, workers, clock, counters);
        link = new ClientLink(
                new Dialer(token, random), world.listener(), transport, new ClientLink.Buffers(), counters, lastPollNs);
        world.attach(link);
        focus = new FocusChoice(world.guard()) {
            @Override
            protected void onChange() {
                link.outbox().sendFocus(this::value);
            }
        };
    }

    public static ThrongClient overUdp(String tokenText, GameMode game) {
        ConnectToken token = ConnectToken.parse(tokenText);

        UdpTransport transport;
        try {
            transport = new UdpTransport(UdpTransport.resolve(token.gateways()), UdpTransport.newScratch());
        } catch (IOException e) {
            throw new UncheckedIOException("cannot open a socket to " + token.gateways() + ": " + e.getMessage(), e);
        }
        try {
            return KeepAlives.watch(new ClientRuntime(token, game, transport, System::nanoTime, new SecureRandom()));
        } catch (RuntimeException e) {
            transport.close();
            throw e;
        }
    }

    /** Null until the welcome has arrived. */
    public @Nullable Replica replica() {
        return world.replica();
    }

    public GameGuard guard() {
        return world.guard();
    }

    public void observeCalls(CallObserver observer) {
        world.observeCalls(observer);
    }

    public ClientLink link() {
        return link;
    }

    public Counters counters() {
        return counters;
    }

    /** Any thread, about once a second: holds the connection open if the game is not polling. Returns false once it has ended. */
    public boolean keepAlive() {
        long idleNs = clock.getAsLong() - lastFlushNs;
        if (!isReleased && idleNs > BUSY_AFTER_NS && idleNs < Timeouts.BUSY_CLIENT_NS + Timeouts.CLIENT_NS) {
            link.sendKeepAlive();
        }
        return !isReleased;
    }

    @Override
    public void poll() {
        world.guard().claimThread();
        if (isPolling) {
            throw new IllegalStateException("poll() was called from a hook or handler, which poll() itself runs");
        }
        long nowNs = clock.getAsLong();
        isPolling = true;
        try {
            for (int i = 0; i < MAX_DATAGRAMS_PER_POLL && link.isOpen(); i++) {
                int length = transport.receive(datagram);
                if (length < 0) {
                    break;
                }
                link.onDatagram(datagram, length, nowNs);
                if (link.isBehindOnAcks()) {
                    link.flush(nowNs);
                }
            }
            link.advance(nowNs);
            Replica replica = world.replica();
            if (replica != null) {
                meter.advance(link, replica.stats(), nowNs);
            }
            world.advance(nowNs - lastPollNs);
            lastPollNs = nowNs;
        } finally {
            isPolling = false;
        }
        flush();
    }

    @Override
    public void flush() {
        world.guard().checkThread();
        if (!isPolling) {
            lastFlushNs = clock.getAsLong();
            link.flush(lastFlushNs);
            releaseIfClosed();
        }
    }

    @Override
    public State state() {
        if (!link.isOpen()) {
            return State.DISCONNECTED;
        }
        return link.isJoined() ? State.PLAYING : world.replica() == null ? State.CONNECTING : State.JOINING;
    }

    @Override
    public boolean isReconnecting() {
        return link.isReconnecting();
    }

    @Override
    public Optional<Disconnect> disconnect() {
        return Optional.ofNullable(link.disconnect());
    }

    @Override
    public Crowd crowd() {
        return world.crowd();
    }

    @Override
    public LinkStats linkStats() {
        return meter.stats();
    }

    @Override
    public Focus focus() {
        return focus;
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public <T extends MorpheusActor> Optional<T> own(Class<T> type) {
        return world.own(type);
    }

    @Override
    public void close() {
        world.guard().checkThread();
        link.leave(clock.getAsLong());
        if (!isPolling) {
            releaseIfClosed();
        }
    }

    private void releaseIfClosed() {
        if (!link.isOpen() && !isReleased) {
            isReleased = true;
            link.advance(clock.getAsLong());
            // A client that leaves by choice has just sent its last calls. They may well arrive, so they are not
            // reported as refused.
            if (requireNonNull(link.disconnect()).reason() != DisconnectReason.CLOSED) {
                link.outbox().refuseUnanswered();
            }
            link.outbox().refuseAwaited();
            world.clear();
            transport.close();
        }
    }
}
