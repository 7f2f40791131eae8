package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.client.ThrongClient;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.replica.ReplicaStats;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.runtime.Transport;
import io.throng.loadtest.internal.audit.CallBook;
import io.throng.loadtest.internal.audit.ClientBook;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Dialer;
import java.util.random.RandomGenerator;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The real Java client on a bot's socket. On a full bot it also measures latency, update rates and bytes. */
class MeasuredClient implements JavaClient, Transport {
    /** This client's view of another bot's moves, and the number of the last foreground scan that found that bot. */
    private static final class Sighting {
        final ShownPath received;
        final ShownPath shown;
        long look;

        Sighting(WriteLog log, long tickNs) {
            received = new ShownPath(log, tickNs);
            shown = new ShownPath(log, tickNs);
        }
    }

    final ClientRuntime runtime;
    final Meter meter;
    /** Whether it decodes every level. */
    final boolean isFull;

    private final Dialer.Sink sink;
    private final ClientBook book;
    private final Long2ObjectHashMap<Sighting> sightings = new Long2ObjectHashMap<>();
    private final long[] lastUpdates = new long[Levels.COUNT];
    private final long[] lastBytes = new long[Levels.COUNT];
    private byte[] arrived = {};
    private int arrivedLength = -1;
    private boolean smooths;
    private boolean isResting;
    private long looks;
    private @Nullable Reception lastReception;
    private long lastTallyNs;

    MeasuredClient(
            ConnectToken token, GameMode game, boolean isFull, Dialer.Sink sink, RandomGenerator random, Meter meter) {
        this.isFull = isFull;
        this.sink = sink;
        this.meter = meter;
        runtime = new ClientRuntime(token, game, this, System::nanoTime, random);
        if (isFull && meter.smoothingBots < Meter.MAX_SMOOTHING_BOTS) {
            meter.smoothingBots++;
            smooths = true;
            // The crowd keeps samples only from its first use, which must not fall within the measurement.
            runtime.crowd();
        }
        book = new ClientBook(runtime.counters());
        runtime.observeCalls((type, call, isOutgoing) -> {
            book.onCall(type, call, isOutgoing);
            if (isFull && meter.isMeasuring) {
                meter.calls.add(type, call, isOutgoing);
            }
        });
    }

    final Replica replica() {
        return requireNonNull(runtime.replica());
    }

    final boolean writesMovement(long actorId) {
        ReplicaActor actor = replica().at(ActorId.slot(actorId));
        ActorType type = actor == null ? null : actor.values().type;
        return type != null
                && type.movementFields() > 0
                && type.properties().get(type.property("movement")).clientAuthority();
    }

    @Override
    public final ClientLink link() {
        return runtime.link();
    }

    @Override
    public final void onDatagram(byte[] datagram, int length, long nowNs) {
        if (isResting) {
            link().onDatagram(datagram, length, nowNs);
        } else {
            arrived = datagram;
            arrivedLength = length;
        }
        poll();
        if (runtime.state() == ThrongClient.State.PLAYING) {
            if (isFull) {
                lookAround(System.nanoTime());
            } else {
                replica().decodeOnlyForeground();
            }
        }
    }

    @Override
    public final long avatarId() {
        return runtime.own(MorpheusActor.class).map(MorpheusActor::id).orElse((long) -link().connectionId());
    }

    @Override
    public void endTick(long nowNs) {
        poll();
        tally(nowNs);
    }

    @Override
    public final void rest() {
        isResting = true;
    }

    @Override
    public final CallBook calls() {
        return book.book();
    }

    @Override
    public void send(int gateway, byte[] datagram, int length) {
        sink.send(gateway, datagram, length);
    }

    @Override
    public int receive(byte[] buffer) {
        int length = arrivedLength;
        arrivedLength = -1;
        System.arraycopy(arrived, 0, buffer, 0, Math.max(0, length));
        return length;
    }

    /** The bot calls this, and the client then calls it again to close its transport. */
    @Override
    public void close() {
        if (smooths) {
            meter.smoothingBots--;
            smooths = false;
        }
        if (link().isOpen()) {
            runtime.close();
        }
    }

    /** A client's poll also runs the game's timers and tick hooks, so a resting bot serves only its link. */
    private void poll() {
        if (isResting) {
            link().advance(System.nanoTime());
            runtime.flush();
        } else {
            runtime.poll();
        }
    }

    /** Times the other bots' moves that have just arrived in the foreground, and those that their smoothed poses have just passed. */
    private void lookAround(long nowNs) {
        long look = ++looks;
        long self = avatarId();
        ShownPath.Listener onReceived = (dueNs, passedNs) -> meter.record(meter.foregroundUs, dueNs, passedNs);
        ShownPath.Listener onShown = (dueNs, passedNs) -> meter.record(meter.shownUs, dueNs, passedNs);
        replica().forEachInForeground(actor -> {
            WriteLog log = meter.writeLogs.get(actor.id());
            // A bot that has written no move may have no movement at all.
            if (log != null && log.newest() >= 0 && actor.id() != self) {
                Sighting sighting =
                        sightings.computeIfAbsent(actor.id(), (long unused) -> new Sighting(log, link().tickNs()));
                if (sighting.look != look - 1) {
                    sighting.received.forget();
                    sighting.shown.forget();
                }
                sighting.look = look;
                int[] fields = actor.values().fields;
                sighting.received.receive(new Vector3(fields[0], fields[1], fields[2]), nowNs, onReceived);
                if (smooths) {
                    runtime.world()
                            .find(actor.id())
                            .ifPresent(other -> sighting.shown.look(shownPosition(other), nowNs, onShown));
                }
            }
        });
    }

    /** Where a game would now draw the actor, in the foreground's units. */
    private Vector3 shownPosition(MorpheusActor actor) {
        Vector3 metres = runtime.crowd().pose(actor, runtime.world().time()).position();
        double unit = replica().description().settings().metresPerUnit();
        return new Vector3(metres.x() / unit, metres.y() / unit, metres.z() / unit);
    }

    /** Adds what a full bot has held and received since the last tally to the measurement, if one is under way. */
    final void tally(long nowNs) {
        if (!isFull || runtime.state() != ThrongClient.State.PLAYING) {
            return;
        }
        Reception reception = Reception.of(runtime);
        ReplicaStats stats = replica().stats();
        boolean counts = meter.isMeasuring && lastTallyNs != 0;
        double seconds = (nowNs - lastTallyNs) / 1e9;
        for (Level level : Levels.ALL) {
            int i = Levels.index(level);
            if (counts) {
                meter.heldSeconds[i] += stats.held(level) * seconds;
                meter.updates[i] += stats.updates(level) - lastUpdates[i];
                meter.stateBytes[i] += stats.bytes(level) - lastBytes[i];
            }
            lastUpdates[i] = stats.updates(level);
            lastBytes[i] = stats.bytes(level);
        }
        if (counts) {
            meter.fullSeconds += seconds;
            meter.ownSeconds += hasMovingAvatar() ? seconds : 0;
            reception.addSince(requireNonNull(lastReception), meter);
        }
        lastReception = reception;
        lastTallyNs = nowNs;
    }

    private boolean hasMovingAvatar() {
        return runtime.own(MorpheusActor.class)
                .map(avatar -> ActorHandle.of(avatar).movement())
                .isPresent();
    }
}
