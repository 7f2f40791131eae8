package io.throng.client.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.text.Escapes;
import io.throng.client.Crowd;
import io.throng.client.Disconnect;
import io.throng.client.LinkStats;
import io.throng.client.ThrongClient;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.link.LinkListener;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.world.CallObserver;
import io.throng.client.internal.world.ClientWorld;
import io.throng.client.internal.world.WorldUpdates;
import io.throng.model.DisconnectReason;
import io.throng.model.Focus;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.World;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.focus.FocusChoice;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Offloads;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.protocol.internal.seal.Dialer;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Java client, on any transport and clock. */
public final class ClientRuntime implements ThrongClient {

    private static final Logger LOG = LoggerFactory.getLogger(ClientRuntime.class);
    private static final long BUSY_AFTER_NS = 1_000_000_000L;
    private static final Executor WORKERS = Executors.newCachedThreadPool(Offloads::newThread);

    private final RandomGenerator random;
    private final LongSupplier clock;
    private final Counters counters = new Counters();
    private final ClientWorld world;
    private final FocusChoice focus;
    private final byte[] datagram = new byte[Datagrams.MAX_BYTES];
    private volatile Route route;

    /** Set while the client is on its way to another world. */
    private volatile @Nullable Journey journey;

    private LinkMeter meter = new LinkMeter();

    /** Whether the end of the present route's link has been dealt with. */
    private boolean hasLeft;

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
        this.random = random;
        this.clock = clock;
        lastPollNs = clock.getAsLong();
        lastFlushNs = lastPollNs;
        world = new ClientWorld(game, workers, clock, counters);
        route = new Route(dial(token, transport, world.listener()), transport);
        world.attach(link());
        world.onTravel(this::travel);
        focus = new FocusChoice(world.guard()) {
            @Override
            protected void onChange() {
                link().outbox().sendFocus(this::value);
            }
        };
    }

    public static ThrongClient overUdp(String tokenText, GameMode game) {
        ConnectToken token = ConnectToken.parse(tokenText);

        Transport transport = UdpTransport.locate(token.gateways()).get();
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
        return route.link();
    }

    /** The transport to the world that the client is in. */
    public Transport transport() {
        return route.transport();
    }

    public Counters counters() {
        return counters;
    }

    /** Any thread, about once a second: holds the connection open if the game is not polling. Returns false once it has ended. */
    public boolean keepAlive() {
        long idleNs = clock.getAsLong() - lastFlushNs;
        if (!isReleased && idleNs > BUSY_AFTER_NS && idleNs < Timeouts.BUSY_CLIENT_NS + Timeouts.CLIENT_NS) {
            link().sendKeepAlive();
            Route next = nextRoute();
            if (next != null) {
                next.link().sendKeepAlive();
            }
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
            route.receive(datagram, nowNs);
            Route next = nextRoute();
            if (next != null) {
                next.receive(datagram, nowNs);
            }
            link().advance(nowNs);
            Replica replica = world.replica();
            if (replica != null) {
                meter.advance(link(), replica.stats(), nowNs);
            }
            world.advance(nowNs - lastPollNs);
            focus.dropEnded();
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
            link().flush(lastFlushNs);
            flushJourney();
            releaseIfClosed();
        }
    }

    @Override
    public State state() {
        if (!link().isOpen()) {
            return isTravelling() ? State.CONNECTING : State.DISCONNECTED;
        }
        return link().isJoined() ? State.PLAYING : world.replica() == null ? State.CONNECTING : State.JOINING;
    }

    @Override
    public boolean isReconnecting() {
        return link().isReconnecting();
    }

    @Override
    public long multicastGaps() {
        return counters.get(GameCounter.MULTICAST_GAPS);
    }

    @Override
    public boolean isTravelling() {
        return journey != null;
    }

    @Override
    public Optional<Disconnect> disconnect() {
        return isTravelling() ? Optional.empty() : Optional.ofNullable(link().disconnect());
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
        abandonJourney();
        link().leave(clock.getAsLong());
        if (!isPolling) {
            releaseIfClosed();
        }
    }

    private ClientLink dial(ConnectToken token, Transport transport, LinkListener listener) {
        return new ClientLink(
                new Dialer(token, random), listener, transport, new ClientLink.Buffers(), counters, clock.getAsLong());
    }

    private void travel(String tokenText) {
        abandonJourney();
        journey = new Journey(tokenText, world, route.transport(), (token, transport) -> {
            WorldUpdates listener = world.listenerOfNext(this::arrive);
            ClientLink dialled = dial(token, transport, listener);
            listener.attach(dialled);
            return dialled;
        });
    }

    private @Nullable Route nextRoute() {
        Journey current = journey;
        return current == null ? null : current.route();
    }

    private void flushJourney() {
        Route next = nextRoute();
        if (next != null) {
            next.link().flush(lastFlushNs);
        }
        Journey current = journey;
        Disconnect failure = current == null ? null : current.failure();
        if (failure != null) {
            LOG.warn("Could not travel to another world: {} ({})", failure.reason(), Escapes.line(failure.detail()));
            link().outbox().reportRefusedTravel(failure);
            abandonJourney();
        }
    }

    private void abandonJourney() {
        Journey current = journey;
        if (current != null) {
            current.abandon(clock.getAsLong());
            journey = null;
        }
    }

    /** The other world has welcomed the client, which now leaves this one. */
    private void arrive() {
        Route next = requireNonNull(nextRoute());
        link().leave(clock.getAsLong());
        leave(true);
        journey = null;
        route = next;
        hasLeft = false;
        meter = new LinkMeter();
        focus.resetViewpoint();
    }

    private void releaseIfClosed() {
        Disconnect ending = link().disconnect();
        if (ending != null) {
            // A client that leaves by choice has just sent its last calls. They may well arrive, so they are not
            // reported as refused.
            leave(ending.reason() != DisconnectReason.CLOSED);
            isReleased = !isTravelling();
        }
    }

    private void leave(boolean refusesCalls) {
        if (!hasLeft) {
            hasLeft = true;
            link().advance(clock.getAsLong());
            if (refusesCalls) {
                link().outbox().refuseUnanswered();
            }
            link().outbox().refuseAwaited();
            world.clear();
            route.transport().close();
        }
    }
}
