package io.throng.gateway.internal.core;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.metering.Meters;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.plan.Load;
import io.throng.gateway.internal.session.Admission;
import io.throng.gateway.internal.session.ClientTransport;
import io.throng.gateway.internal.session.DatagramSink;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.session.Pass;
import io.throng.gateway.internal.session.Sender;
import io.throng.gateway.internal.session.Session;
import io.throng.gateway.internal.session.Sessions;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.SharedScene;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.link.internal.batch.Outlet;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.TokenKey;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies each tick from the engine, then serves the clients in a send pass. A pass goes in slices, so that input is
 * forwarded in between. Ticks that arrive during a pass are all applied after it, and only the newest has its state sent.
 *
 * <p>One thread drives a gateway. That thread may have other threads run the gateway's {@link Sender senders}, while it waits.
 */
public final class Gateway {

    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private static final long IDLE_PASS_NS = 250_000_000;
    private static final long NO_ENGINE_NS = 2_000_000_000L;

    private static final String STOPPED = "the gateway has stopped";

    private final Counters counters = new Counters();
    private final boolean refusesWhenSlow;
    private final Supplier<TokenKey> keys;
    /** The clock on which the uplink and the sessions measure silence. */
    private final AwakeClock clock;

    private final Uplink uplink;
    private final Sessions sessions;
    private final DownlinkReader reader = new DownlinkReader();
    private final ClientMessages clientMessages;
    private final Runnable oneSlice = this::serveSlice;
    private @Nullable SharedScene scene;
    private long worldId;
    private String worldName = WorldLimits.DEFAULT.name();
    private long nowNs;
    private long lastPassNs;

    // The present pass.
    private int passSessions;
    private boolean hasServedAny;
    private boolean hasTickEvents;
    private boolean isPassBegun;

    // When the first tick since the last pass arrived, and when the present pass came to its first client.
    private long firstTickNs;
    private long firstClientNs;

    /** A gateway with one sender. */
    public Gateway(
            long id,
            GatewaySettings settings,
            RandomGenerator random,
            Outlet toEngine,
            DatagramSink toClients,
            AesGcm cipher,
            long nowNs) {
        this(id, settings, random, toEngine, List.of(new Sender.Io(toClients, cipher)), nowNs);
    }

    public Gateway(
            long id,
            GatewaySettings settings,
            RandomGenerator random,
            Outlet toEngine,
            List<Sender.Io> senders,
            long nowNs) {
        refusesWhenSlow = settings.refusesWhenSlow();
        keys = settings.key();
        clock = new AwakeClock(nowNs);
        uplink = new Uplink(id, toEngine, counters, clock.awakeNs());
        sessions = new Sessions(settings.key(), settings.maxClients(), random, senders, uplink, counters, nowNs);
        lastPassNs = nowNs;

        clientMessages =
                new ClientMessages(sessions, (session, connection) -> sessions.admit(session, connection, this.nowNs));
    }

    /** A copy of all that has been counted. */
    public Counters counters() {
        var total = new Counters();
        total.addAll(counters);
        sessions.addCountsTo(total);
        return total;
    }

    public void count(Counter counter) {
        counters.add(counter);
    }

    public List<Sender> senders() {
        return sessions.senders();
    }

    /** Null while the gateway has no world. */
    public @Nullable Meters meters() {
        return scene == null ? null : scene.meters();
    }

    /** Null while the gateway has no world. */
    public @Nullable Load load() {
        return scene == null ? null : scene.load();
    }

    /** How many actors' rows have been encoded for the background and the midground of the present world. */
    public long sharedRowsEncoded() {
        return scene == null ? 0 : scene.encoders().sharedRowsEncoded();
    }

    /** The world's name, which a token must carry. It is the default name until the gateway is ready. */
    public String worldName() {
        return worldName;
    }

    /** Whether the gateway mirrors a world yet. */
    public boolean isReady() {
        return scene != null;
    }

    public GatewayState state() {
        long keyId = clientMessages.tokenKeyId();
        if (sessions.isDraining()) {
            return GatewayState.DRAINING;
        } else if (scene == null || engineSilentNs() > NO_ENGINE_NS) {
            return GatewayState.NO_ENGINE;
        } else if (keyId != 0 && !keys.get().accepts(keyId)) {
            return GatewayState.WRONG_KEYS;
        }
        return sessions.admission().isFull() ? GatewayState.FULL : GatewayState.READY;
    }

    public int clientCount() {
        return sessions.openCount();
    }

    /** How many of its clients are being sent the world. */
    public int clientsServed() {
        return sessions.admission().served();
    }

    /**
     * Refuses new clients from now on, and tells the present ones to move. Those that cannot move are served until the gateway stops.
     */
    public void drain(long timeNs) {
        sessions.drain(timeNs);
    }

    /** Handles a datagram, for a caller that has only one socket. Any answer has gone out by the end of the next {@link #work}. */
    public void onDatagram(byte[] datagram, int length, Endpoint from, long timeNs, long epochSecond) {
        // The port stands in for the hash by which a kernel chooses among sockets.
        senders().get(from.port() % senders().size()).onDatagram(datagram, length, from, timeNs, epochSecond);
    }

    /** See {@link Sessions#onStream}. */
    public @Nullable Session onStream(ClientTransport transport, String token, long timeNs, long epochSecond) {
        return sessions.onStream(transport, token, timeNs, epochSecond);
    }

    public void onEngineMessage(DirectBuffer buffer, int offset, int length, long timeNs) {
        setTime(timeNs);
        switch (uplink.onMessage(buffer, offset, length, clock.awakeNs())) {
            case TICK -> onTick(uplink.tick());
            case GOODBYE -> dropWorld("the engine has stopped");
            case NOTHING_YET -> {}
        }
    }

    /** Call it once the link to the engine has been replaced, or another engine has taken over. */
    public void onRedialled() {
        uplink.reattach();
    }

    /** Forwards input and serves one slice of clients. Returns true if the pass has more. */
    public boolean work(long timeNs) {
        return work(timeNs, oneSlice);
    }

    /**
     * As {@link #work(long)}, with the caller's own way to serve clients.
     *
     * @param serve has some {@link #senders} serve slices, on any threads, and returns once none of them is running
     */
    public boolean work(long timeNs, Runnable serve) {
        setTime(timeNs);
        sessions.setHasEngine(engineSilentNs() <= NO_ENGINE_NS);
        sessions.poll(nowNs);
        sessions.flush();
        uplink.flush(worldId, scene == null ? 0 : scene.mirror().tick(), clock.awakeNs());
        boolean isServed = sessions.unfinished() == null;
        if (hasTickEvents && isPassBegun && isServed) {
            // A pass ends in a separate call, because only this call's time shows how long the last slice took.
            endPass();
            return false;
        }
        if (!hasTickEvents && isServed && nowNs - lastPassNs >= IDLE_PASS_NS) {
            if (engineSilentNs() > Timeouts.SERVER_NS) {
                dropWorld("the gateway has lost the engine");
            }
            startPass(null);
        }
        if (hasTickEvents && !isPassBegun) {
            // The shared encoding takes a separate call, so that its time can be measured apart from the clients'.
            isPassBegun = true;
            requireNonNull(scene).beginPass(passSessions);
            return true;
        }
        if (sessions.unfinished() != null) {
            firstClientNs = hasServedAny ? firstClientNs : nowNs;
            hasServedAny = true;
            serve.run();
        }
        return hasTickEvents || sessions.unfinished() != null;
    }

    /**
     * Takes no more clients, and ends each session once its client has had one more tick's events. Keep calling {@link #work}
     * meanwhile.
     */
    public void beginStop() {
        sessions.drain(nowNs);
        sessions.all().forEach(session -> session.closeAfterTick(DisconnectReason.SERVER_GONE, STOPPED));
    }

    /** Ends whatever sessions are left, and tells the engine. */
    public void stop() {
        sessions.all().forEach(session -> session.close(DisconnectReason.SERVER_GONE, STOPPED));
        sessions.flush();
        uplink.sayGoodbye();
    }

    private void setTime(long timeNs) {
        nowNs = timeNs;
        sessions.setAwakeTime(clock.advanceTo(timeNs));
    }

    private long engineSilentNs() {
        return uplink.silentNs(clock.awakeNs());
    }

    private void onTick(Batch tick) {
        if (hasTickEvents) {
            counters.add(GatewayCounter.TICKS_NOT_PACKED);
        } else {
            firstTickNs = nowNs;
        }
        finishTickEvents();
        if (reader.isSnapshot(tick)) {
            prepareForSnapshot(tick);
        }
        SharedScene current = requireNonNull(scene, "a tick came before any snapshot");
        reader.read(tick, current.tickEvents(), clientMessages);
        for (TickEvents.Role role : current.tickEvents().roles()) {
            View view = sessions.viewOf(role.connectionId());
            if (view != null) {
                view.onRole(role.slot());
            }
        }
        startTickEvents(current);
    }

    /** A snapshot of the same world is applied as a difference, so that clients see only a long tick. */
    private void prepareForSnapshot(Batch snapshot) {
        clientMessages.onSnapshot();
        var survey = new SnapshotSurvey();
        reader.read(snapshot, survey, survey);
        for (Session session : sessions.all()) {
            if (!survey.sessions.contains(session.id()) && session.connectionId() != 0) {
                session.close(
                        DisconnectReason.SERVER_GONE,
                        "the engine ended this connection while the gateway was out of touch");
            } else if (!survey.sessions.contains(session.id())) {
                session.requestAdmission();
            }
        }
        if (scene == null
                || survey.worldId != worldId
                || !Arrays.equals(
                        survey.description, scene.mirror().description().encode())) {
            if (scene != null && survey.worldId == worldId) {
                LOG.info("The game's types have changed, so every client resumes in a new session");
                sessions.all().forEach(Session::outdate);
            } else if (scene != null) {
                LOG.warn("Disconnected every client: another engine has started a new world");
            }
            worldId = survey.worldId;
            worldName = survey.worldName;
            scene = new SharedScene(WorldDescription.decode(new BitReader().wrap(survey.description)), counters);
            sessions.setScene(scene);

            return;
        }
        LOG.warn("Resynchronised with the engine");
        // The snapshot may reuse the slots of actors that are gone, so those are destroyed first, as a separate tick's
        // events.
        survey.destroyMissing(scene.mirror(), scene.tickEvents());
        startTickEvents(scene);
        finishTickEvents();
        sessions.forEachView(View::requestResync);
    }

    private void serveSlice() {
        requireNonNull(sessions.unfinished()).serveSlice(nowNs);
    }

    private void dropWorld(String why) {

        sessions.all().forEach(session -> session.close(DisconnectReason.SERVER_GONE, why));
        if (scene != null) {
            LOG.warn("Disconnected every client: {}", why);
            finishTickEvents();
            scene = null;
            sessions.setScene(null);
            worldId = 0;
            uplink.reattach();
        }
    }

    private void startTickEvents(SharedScene current) {
        current.publishTickEvents();
        startPass(current.mirror());
        hasTickEvents = true;
        isPassBegun = false;
    }

    private void startPass(@Nullable Mirror ticked) {
        var pass = scene == null
                ? Pass.NONE
                : new Pass(ticked, scene.mirror().tick(), scene.load().paceOfInput());
        passSessions = sessions.startPass(pass, nowNs);
        hasServedAny = false;
        lastPassNs = nowNs;
    }

    private void endPass() {
        Load load = requireNonNull(scene).load();
        Admission admission = sessions.admission();
        long clientsNs = passSessions == 0 ? 0 : nowNs - firstClientNs;
        load.onPass(nowNs - firstTickNs - clientsNs, clientsNs, admission.served(), nowNs);
        finishTickEvents();
        if (refusesWhenSlow) {
            admission.setLimits(load.capacity().fittingNow(), load.capacity().clients());
            sessions.flush();
        }
    }

    private void finishTickEvents() {
        if (hasTickEvents) {
            sessions.giveTickEvents();
            requireNonNull(scene).tickEvents().finish();
            clientMessages.answerQuestions(uplink);
            hasTickEvents = false;
        }
    }
}
