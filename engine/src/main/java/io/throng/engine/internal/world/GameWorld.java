package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.level.LevelFile;
import io.throng.engine.internal.level.LevelText;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerFocus;
import io.throng.model.ServerWorld;
import io.throng.model.Timer;
import io.throng.model.Vector3;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Offloads;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.limits.WorldLimits;
import io.throng.model.internal.settings.Escapes;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.SetupException;
import io.throng.model.internal.startup.Manifest;
import io.throng.model.internal.transfer.TransferSettings;
import io.throng.model.internal.types.ActorId;
import io.throng.model.internal.types.WorldDescription;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running game: it spawns, ticks and destroys actors, and writes each tick's changes. It never knows who sees what. */
public final class GameWorld implements ServerWorld {
    private static final Logger LOG = LoggerFactory.getLogger(GameWorld.class);

    final Counters counters;
    final GameGuard guard;
    final ActorTable actors = new ActorTable(this);
    final Nearby nearby = new Nearby(actors);
    final Dispatch dispatch = new Dispatch(this);
    final Sublevels sublevels;
    final Changes changes = new Changes();
    final ConnectionTable connections;
    final MulticastLog multicasts = new MulticastLog();
    final Boosts boosts = new Boosts(this);
    final Rides rides = new Rides(this);
    final Persistence persistence = new Persistence(this);
    final History history;
    final double metresPerUnit;
    final WorldLimits limits;

    /** When the input that is being handled arrived. Limits on clients go by this, since game time stands still in a pause. */
    long inputNs;

    private final GameMode game;
    private final ActorClasses classes;
    private final WorldDescription description;
    private final InputJudge judge;
    private final Timers timers;
    private final Offloads offloads;

    private @Nullable MorpheusActor gameState;

    private int tick;
    private int lastGroup;
    private boolean isStopping;

    public GameWorld(
            GameMode game,
            LevelText level,
            ReplicationSettings settings,
            TransferSettings transfers,
            WorldLimits limits,
            Offloads.Workers workers,
            Counters counters,
            long nowNs) {
        inputNs = nowNs;
        this.game = game;
        this.limits = limits;
        this.counters = counters;
        guard = new GameGuard(counters);
        timers = new Timers(guard);
        offloads = new Offloads(workers, guard);
        metresPerUnit = settings.metresPerUnit();
        history = new History(settings.tickHz(), metresPerUnit);
        classes = ActorClasses.of(game);
        description = new WorldDescription(settings, transfers, classes.types());
        connections = new ConnectionTable(this, game);
        judge = new InputJudge(this, description.types());
        sublevels = new Sublevels(this, classes, LevelFile.read(level, classes, metresPerUnit));
    }

    public WorldDescription description() {
        return description;
    }

    public String name() {
        return limits.name();
    }

    public ConnectionTable connectionTable() {
        return connections;
    }

    public Persistence persistence() {
        return persistence;
    }

    public InputJudge judge() {
        return judge;
    }

    public Counters counters() {
        return counters;
    }

    public Offloads offloads() {
        return offloads;
    }

    public void setInputTime(long nowNs) {
        inputNs = nowNs;
    }

    public GameGuard guard() {
        return guard;
    }

    /** Starts the game on the calling thread, which becomes the world's. If the game throws, this does too. */
    public void start() {
        guard.claimThread();
        ActorClass state = classes.gameStateClass();
        if (state != null) {
            spawn(state.javaClass(), spawned -> gameState = persistence.nameGameState(spawned));
        }
        sublevels.start();
        try {
            game.start(this);
        } catch (Throwable e) {
            GameGuard.rethrowIfFatal(e);
            LOG.error("GameMode.start threw", Escapes.trace(e));
            throw new SetupException("the game did not start: GameMode.start threw " + Escapes.line(e), e);
        }
    }

    /** Ends every connection and takes no more. Ticks go on, but no tick hook or timer runs in them. */
    public void beginStop() {
        isStopping = true;
        connections.door.closeForStop();
    }

    /** See {@link ActorTable#endPlayOfAll}. */
    public void endPlayOfAll() {
        actors.endPlayOfAll();
    }

    public void stopGame() {
        guard.run("GameMode.stop", () -> game.stop(this));
    }

    /** Runs one tick, and writes everything that has changed since the one before. */
    public void advance(DownlinkWriter out) {
        tick = Math.incrementExact(tick);
        double seconds = 1.0 / tickHz();
        if (!isStopping) {
            timers.advanceTo(timeNs());
            guard.run("GameMode.tick", () -> game.tick(this, seconds));
            actors.tick(seconds);
        }
        nearby.onTick();
        connections.endTick();
        changes.drainTo(out, tick, history, rides.riders());
        boosts.writeIfChanged(out);
        multicasts.onPublished(connections::routed, timeNs());
        actors.freeSlots();
    }

    /**
     * Writes the whole world as of the tick just run. Actors destroyed since {@code lastTickSeen} that still have calls
     * to deliver are in it too, along with their destruction, so that those calls find them.
     */
    public void writeSnapshot(DownlinkWriter out, int lastTickSeen) {
        out.tick(tick);
        actors.shared.all().forEach(actor -> {
            if (actor.isAlive()) {
                actor.writeSpawn(out);
            } else if (actor.publishedGoneAt > lastTickSeen && actor.hasCallsInFlight()) {
                actor.writeSpawn(out);
                out.destroy(ActorId.slot(actor.id()));
            }
        });
        boosts.write(out);
    }

    /** The tick that will publish what is written now. */
    public int nextTick() {
        return changes.nextTick();
    }

    public Stream<ServerActor> liveActors() {
        return actors.live();
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, Consumer<? super T> setUp) {
        return create(type, null, setUp);
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, Connection authority, Consumer<? super T> setUp) {
        if (!(authority instanceof ClientConnection client) || !client.equals(connections.find(client.id()))) {
            throw new IllegalArgumentException(
                    authority + " is not open, so it cannot be given an actor; check isOpen() first");
        }
        if (client.authored.size() >= limits.maxActorsPerClient()) {
            counters.add(Counter.ACTORS_OVER_LIMIT);
            throw new IllegalStateException(client + " already has authority over " + limits.maxActorsPerClient()
                    + " actors; destroy some, or raise --max-actors-per-client");
        }
        return create(type, client, setUp);
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, String key, Consumer<? super T> setUp) {
        return create(type, null, persistence.keyed(classes.get(type), key, setUp));
    }

    @Override
    public List<String> keys(Class<? extends MorpheusActor> type) {
        return persistence.keys(classes.get(type));
    }

    @Override
    public void forget(Class<? extends MorpheusActor> type, String key) {
        persistence.forget(classes.get(type), key);
    }

    @Override
    public void destroy(MorpheusActor actor) {
        guard.checkThread();
        ServerActor found = actor.isAlive() ? actors.findLive(actor.id()) : null;
        if (found != null && !found.actor.equals(actor)) {
            throw new IllegalArgumentException(actor + " is a client's copy, not the server's actor");
        }
        if (found != null && found.actorClass.equals(classes.gameStateClass())) {
            throw new IllegalArgumentException(actor + " is the game state, which lasts as long as the world");
        }
        if (found != null) {
            actors.destroy(found);
        }
    }

    @Override
    public Timer after(Duration delay, Runnable action) {
        return timers.add(delay, false, action);
    }

    @Override
    public Timer every(Duration period, Runnable action) {
        return timers.add(period, true, action);
    }

    @Override
    public <T> void offload(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        offloads.add(null, work, done, failed);
    }

    @Override
    public <T> void offload(String key, Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        offloads.add(requireNonNull(key, "key"), work, done, failed);
    }

    @Override
    public boolean isStopping() {
        return isStopping;
    }

    @Override
    public <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type) {
        guard.checkThread();
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("the distance is " + metres + " metres; use 0 or more");
        }
        return nearby.near(point, metres, type);
    }

    @Override
    public ServerFocus focus(Connection player) {
        return connections.own(player).focus;
    }

    @Override
    public Group newGroup(String name) {
        guard.checkThread();
        lastGroup = Math.incrementExact(lastGroup);
        return new PlayerGroup(this, lastGroup, requireNonNull(name, "name"));
    }

    @Override
    public void kick(Connection player, String reason) {
        connections.door.turnAway(
                connections.own(player),
                Counter.PLAYERS_KICKED,
                DisconnectReason.KICKED,
                requireNonNull(reason, "reason"));
    }

    @Override
    public void ban(String playerId, String reason) {
        guard.checkThread();
        connections.door.ban(playerId, reason);
    }

    @Override
    public void unban(String playerId) {
        guard.checkThread();
        connections.door.unban(playerId);
    }

    @Override
    public Map<String, String> bans() {
        guard.checkThread();
        return connections.door.bans();
    }

    @Override
    public List<String> allSublevels() {
        return sublevels.names();
    }

    @Override
    public void load(String sublevel) {
        sublevels.load(sublevel);
    }

    @Override
    public void unload(String sublevel) {
        sublevels.unload(sublevel);
    }

    @Override
    public List<String> sublevels() {
        guard.checkThread();
        return sublevels.index.sublevels();
    }

    @Override
    public <T extends MorpheusActor> Optional<T> startupActor(String name, Class<T> type) {
        guard.checkThread();
        return sublevels.index.find(this, name, type);
    }

    @Override
    public <T extends MorpheusActor> T gameState(Class<T> type) {
        return ActorClasses.asGameState(gameState, type);
    }

    @Override
    public List<Connection> connections() {
        guard.checkThread();
        return connections.list();
    }

    @Override
    public boolean isServer() {
        return true;
    }

    @Override
    public int tick() {
        return tick;
    }

    @Override
    public double time() {
        return (double) tick / tickHz();
    }

    @Override
    public int tickHz() {
        return description.settings().tickHz();
    }

    @Override
    public int actorCount() {
        return actors.liveCount() - sublevels.index.manifestCount();
    }

    @Override
    public Optional<MorpheusActor> find(long actorId) {
        guard.checkThread();
        return Optional.ofNullable(actors.findLive(actorId)).map(found -> found.actor);
    }

    @Override
    public <T extends MorpheusActor> List<T> actors(Class<T> type) {
        guard.checkThread();
        return liveActors()
                .map(found -> found.actor)
                .filter(actor -> type.isInstance(actor) && !(actor instanceof Manifest))
                .map(type::cast)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    List<ActorClass> actorClasses() {
        return classes.all();
    }

    boolean isPlayerActor(ServerActor actor) {
        return actor.authority != null && actor.actorClass.equals(classes.playerClass());
    }

    long timeNs() {
        return tick * 1_000_000_000L / tickHz();
    }

    /** Runs {@code join} as the set-up of the connection's player actor, if the game has such a type. */
    void withPlayerActor(ClientConnection connection, Runnable join) {
        ActorClass player = classes.playerClass();
        if (player == null) {
            join.run();
        } else {
            create(player.javaClass(), connection, actor -> join.run());
        }
    }

    private <T extends MorpheusActor> T create(
            Class<T> type, @Nullable ClientConnection authority, Consumer<? super T> setUp) {
        guard.checkThread();
        requireNonNull(setUp, "setUp");
        if (gameState != null && classes.get(type).equals(classes.gameStateClass())) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is the game state, of which there is one; use gameState()");
        }
        ServerActor hosted = actors.construct(classes.get(type), authority);
        T actor = type.cast(hosted.actor);
        try {
            setUp.accept(actor);
        } catch (Throwable e) {
            GameGuard.rethrowIfFatal(e);
            actors.destroy(hosted);
            throw e;
        }
        actors.begin(hosted);
        return actor;
    }
}
