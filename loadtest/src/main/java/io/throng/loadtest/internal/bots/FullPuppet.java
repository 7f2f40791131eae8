package io.throng.loadtest.internal.bots;

import static java.util.Objects.requireNonNull;

import io.throng.arena.Arena;
import io.throng.arena.Blaster;
import io.throng.arena.Chat;
import io.throng.arena.Figure;
import io.throng.arena.Player;
import io.throng.client.ThrongClient;
import io.throng.client.internal.link.ClientLink;
import io.throng.client.internal.replica.Replica;
import io.throng.client.internal.replica.ReplicaStats;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.client.internal.runtime.Transport;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.Motion;
import io.throng.model.Level;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Dialer;
import io.throng.replay.Orchestrator;
import io.throng.replay.Playback;
import io.throng.replay.ReplayException;
import io.throng.replay.Replays;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The public Java client with a whole replica, which also measures what it sees. */
final class FullPuppet implements Puppet, Transport {
    /** Which write of another bot this one shows, and on which look at the foreground it last saw that bot. */
    private static final class Sighting {
        long write = WriteLog.UNKNOWN;
        long look;
    }

    private final ClientRuntime client;
    private final Dialer.Sink line;
    private final Meter meter;
    private final Replays replays;
    private final Consumer<Player.Pong> onPong;
    private final Long2ObjectHashMap<Sighting> sightings = new Long2ObjectHashMap<>();
    private final long[] lastUpdates = new long[Levels.COUNT];
    private final long[] lastBytes = new long[Levels.COUNT];
    private byte[] arrived = {};
    private int arrivedLength = -1;
    private @Nullable Player avatar;

    private int ticks;
    private long looks;
    private long lastEventBytes;
    private long lastTallyNs;

    FullPuppet(
            ConnectToken token,
            Path recordings,
            Dialer.Sink line,
            RandomGenerator random,
            Meter meter,
            Consumer<Player.Pong> onPong) {
        this.line = line;
        this.meter = meter;
        this.onPong = onPong;
        var arena = new Arena(0, recordings);
        replays = arena.replays();
        replays.listen(new Replays.Listener() {
            private boolean hasFile;

            @Override
            public void onReady(Playback playback) {
                if (!hasFile) {
                    hasFile = true;
                    meter.replay.onDelivered();
                }
            }

            @Override
            public void onFailed(Orchestrator orchestrator, ReplayException why) {
                meter.replay.failures.add("a full bot could not show the replay: " + why.getMessage());
            }
        });
        client = new ClientRuntime(token, arena, this, System::nanoTime, random);
    }

    Replica replica() {
        return requireNonNull(client.replica());
    }

    Counters counters() {
        return client.counters();
    }

    @Override
    public ClientLink link() {
        return client.link();
    }

    @Override
    public void onDatagram(byte[] datagram, int length, long nowNs) {
        arrived = datagram;
        arrivedLength = length;
        client.poll();
        if (client.state() == ThrongClient.State.PLAYING) {
            lookAround(System.nanoTime());
        }
    }

    @Override
    public long avatarId() {
        return avatar().id();
    }

    @Override
    public void move(Motion motion) {
        CrowdGame.place(avatar().movement, motion);
    }

    @Override
    public void ping(int number) {
        avatar().ping.call(number);
    }

    @Override
    public void emote() {
        avatar().emote.call(Player.Emote.WAVE);
    }

    @Override
    public void chat(String text) {
        avatar().chat.team.call(text);
    }

    @Override
    public void fire(float yaw, long targetId) {
        avatar().blaster
                .fire
                .call(new Blaster.Shot(yaw, client.world().find(targetId).map(Figure.class::cast)));
    }

    @Override
    public void endTick(long nowNs) {
        long polledNs = System.nanoTime();
        client.poll();
        replays.playbacks().forEach(playback -> watch(playback, polledNs));
        if (client.state() == ThrongClient.State.PLAYING) {
            tally(nowNs);
        }
    }

    @Override
    public void send(int gateway, byte[] datagram, int length) {
        line.send(gateway, datagram, length);
    }

    @Override
    public int receive(byte[] buffer) {
        int length = arrivedLength;
        arrivedLength = -1;
        System.arraycopy(arrived, 0, buffer, 0, Math.max(0, length));
        return length;
    }

    /** Both the bot and, in turn, the client call this. */
    @Override
    public void close() {
        if (link().isOpen()) {
            client.close();
        }
    }

    Player avatar() {
        if (avatar == null) {
            avatar = client.own(Player.class).orElseThrow();
            avatar.watch(watcher(said -> {}, tracer -> {}));
        }
        return avatar;
    }

    /** Listens to every player that it holds now. */
    void watchPlayers(Consumer<Chat.Line> onLine, Consumer<Blaster.Tracer> onTracer) {
        Player.Watcher watcher = watcher(onLine, onTracer);
        client.world().actors(Player.class).forEach(player -> player.watch(watcher));
    }

    private Player.Watcher watcher(Consumer<Chat.Line> onLine, Consumer<Blaster.Tracer> onTracer) {
        return new Player.Watcher() {
            @Override
            public void onPong(Player.Pong pong) {
                onPong.accept(pong);
            }

            @Override
            public void onChat(Chat.Line said) {
                onLine.accept(said);
            }

            @Override
            public void onShot(Blaster.Tracer tracer) {
                onTracer.accept(tracer);
            }
        };
    }

    /** Poses each ghost once a second. That decodes every frame, and leaves only the drawing to a real client. */
    private void watch(Playback playback, long polledNs) {
        Orchestrator orchestrator = playback.orchestrator();
        if (orchestrator.hasStarted() && orchestrator.seconds() < orchestrator.lengthSeconds()) {
            meter.replay.onPlaying(this, orchestrator, polledNs);
            int tickHz = client.world().tickHz();
            for (int i = ticks++ % tickHz; i < playback.ghosts().size(); i += tickHz) {
                Prefetch.keep(Double.doubleToRawLongBits(
                        playback.ghosts().get(i).pose().position().x()));
            }
        }
    }

    /** Times the other bots' moves that have just become visible in the foreground. */
    private void lookAround(long nowNs) {
        long look = ++looks;
        long self = avatarId();
        LongConsumer onVisible = dueNs -> meter.record(meter.foregroundUs, dueNs, nowNs);
        replica().forEachInForeground(actor -> {
            WriteLog log = meter.writeLogs.get(actor.id());
            if (log != null && actor.id() != self) {
                Sighting sighting = sightings.computeIfAbsent(actor.id(), (long unused) -> new Sighting());
                long seen = sighting.look == look - 1 ? sighting.write : WriteLog.UNKNOWN;
                sighting.write = log.advance(seen, actor.values().lanes, onVisible);
                sighting.look = look;
            }
        });
    }

    private void tally(long nowNs) {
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
            meter.eventBytes += stats.eventBytes() - lastEventBytes;
        }
        lastEventBytes = stats.eventBytes();
        lastTallyNs = nowNs;
    }
}
