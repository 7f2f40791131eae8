package io.throng.gateway.internal.core;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.metering.Meter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.plan.Load;
import io.throng.gateway.internal.session.Admission;
import io.throng.gateway.internal.session.ClientTransport;
import io.throng.gateway.internal.session.DatagramReceiver;
import io.throng.gateway.internal.session.DatagramSink;
import io.throng.gateway.internal.session.Endpoint;
import io.throng.gateway.internal.session.Session;
import io.throng.gateway.internal.session.SessionBatch;
import io.throng.gateway.internal.session.Sessions;
import io.throng.gateway.internal.uplink.Uplink;
import io.throng.gateway.internal.view.Scene;
import io.throng.gateway.internal.view.View;
import io.throng.link.internal.batch.Batch;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.link.internal.batch.Outlet;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.types.WorldDescription;
import io.throng.protocol.internal.packet.Packets;
import io.throng.protocol.internal.seal.AesGcm;
import io.throng.protocol.internal.seal.TokenKey;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies each tick from the engine, then serves the clients in a send pass. A pass goes in slices, so that input is
 * forwarded in between. Ticks that arrive during a pass are all applied after it, and only the newest has its state sent.
 */
public final class Gateway {
    public static final int SLICE_CLIENTS = 64;

    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private static final long IDLE_PASS_NS = 250_000_000;
    private static final long NO_ENGINE_NS = 2_000_000_000L;
    private static final long SORT_NS = 3_000_000_000L;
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
    private @Nullable Scene scene;
    private long worldId;
    private String worldName = WorldLimits.DEFAULT.name();
    private long nowNs;
    private long lastPassNs;

    private long lastSortNs;

    // The present pass. The sessions from next up to end have yet to be served, and to be given the tick's events if
    // there are any.
    private int next;
    private int end;
    private boolean hasTickEvents;
    private boolean isPassBegun;

    // When the first tick since the last pass arrived, and when the present pass came to its first client.
    private long firstTickNs;
    private long firstClientNs;

    public Gateway(
            long id,
            GatewaySettings settings,
            RandomGenerator random,
            Outlet toEngine,
            DatagramSink toClients,
            AesGcm cipher,
            long nowNs) {
        refusesWhenSlow = settings.refusesWhenSlow();
        keys = settings.key();
        clock = new AwakeClock(nowNs);
        uplink = new Uplink(id, toEngine, counters, clock.awakeNs());
        sessions =
                new Sessions(settings.key(), settings.maxClients(), random, toClients, cipher, uplink, counters, nowNs);
        lastPassNs = nowNs;
        lastSortNs = nowNs;
        clientMessages = new ClientMessages(sessions, uplink, this::admit);
    }

    public Counters counters() {
        return counters;
    }

    /** Null while the gateway has no world. */
    public @Nullable Meter meter() {
        return scene == null ? null : scene.meter();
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
        return (int)
                sessions.all().stream().filter(session -> !session.isClosed()).count();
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

    /** Handles a datagram from a client. Any answer has gone out by the end of the next {@link #work}. */
    public void onDatagram(byte[] datagram, int length, Endpoint from, long timeNs, long epochSecond) {
        sessions.onDatagram(datagram, length, from, timeNs, epochSecond);
    }

    /** See {@link DatagramReceiver#expect}. */
    public void expect(int[] sessionIds, int count) {
        sessions.expect(sessionIds, count);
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
        setTime(timeNs);
        int tick = scene == null ? 0 : scene.mirror().tick();
        uplink.flush(worldId, tick, clock.awakeNs());
        sessions.setHasEngine(engineSilentNs() <= NO_ENGINE_NS);
        if (hasTickEvents && isPassBegun && next == end) {
            // A pass ends in a separate call, because only this call's time shows how long the last slice took.
            endPass();
            return false;
        }
        if (!hasTickEvents && next == end && nowNs - lastPassNs >= IDLE_PASS_NS) {
            if (engineSilentNs() > Timeouts.SERVER_NS) {
                dropWorld("the gateway has lost the engine");
            }
            startPass();
        }
        if (hasTickEvents && !isPassBegun) {
            // The shared encoding takes a separate call, so that its time can be measured apart from the clients'.
            isPassBegun = true;
            requireNonNull(scene).beginPass(end);
            return true;
        }
        firstClientNs = next == 0 ? nowNs : firstClientNs;
        int pace = scene == null ? Packets.FULL_PACE : scene.load().paceOfInput();
        Mirror ticked = hasTickEvents ? requireNonNull(scene).mirror() : null;
        for (int sliceEnd = Math.min(end, next + SLICE_CLIENTS); next < sliceEnd; ) {
            int last = Math.min(sliceEnd, next + SessionBatch.SIZE);
            sessions.batch().send(next, last, ticked, tick, pace, nowNs);
            next = last;
        }
        sessions.flush();
        return hasTickEvents || next < end;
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
        Scene current = requireNonNull(scene, "a tick came before any snapshot");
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
            }
            worldId = survey.worldId;
            worldName = survey.worldName;
            scene = new Scene(WorldDescription.decode(new BitReader().wrap(survey.description)), counters);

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

    private void admit(Session session, int connectionId) {
        sessions.admit(session, connectionId, requireNonNull(scene), nowNs);
    }

    private void dropWorld(String why) {

        sessions.all().forEach(session -> session.close(DisconnectReason.SERVER_GONE, why));
        if (scene != null) {
            LOG.warn("Disconnected every client: {}", why);
            finishTickEvents();
            scene = null;
            worldId = 0;
            uplink.reattach();
        }
    }

    private void startTickEvents(Scene current) {
        current.publishTickEvents();
        startPass();
        hasTickEvents = true;
        isPassBegun = false;
    }

    private void startPass() {
        sessions.sweep();
        if (nowNs - lastSortNs >= SORT_NS) {
            lastSortNs = nowNs;
            sessions.sortBySeat();
        }
        next = 0;
        end = sessions.all().size();
        lastPassNs = nowNs;
    }

    private void endPass() {
        Load load = requireNonNull(scene).load();
        Admission admission = sessions.admission();
        long clientsNs = end == 0 ? 0 : nowNs - firstClientNs;
        load.onPass(nowNs - firstTickNs - clientsNs, clientsNs, admission.served(), nowNs);
        finishTickEvents();
        if (refusesWhenSlow) {
            admission.setLimits(load.capacity().fittingNow(), load.capacity().clients());
            sessions.flush();
        }
    }

    private void finishTickEvents() {
        if (hasTickEvents) {
            while (next < end) {
                int last = Math.min(end, next + SessionBatch.SIZE);
                sessions.batch().giveTickEvents(next, last);
                next = last;
            }
            requireNonNull(scene).tickEvents().finish();
            hasTickEvents = false;
        }
    }
}
