package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.operations.GameRoutes;
import io.throng.engine.internal.players.ClientConnection;
import io.throng.model.AdminRequest;
import io.throng.model.Connection;
import io.throng.model.CounterMetric;
import io.throng.model.GameMode;
import io.throng.model.GaugeMetric;
import io.throng.model.Group;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerFocus;
import io.throng.model.ServerWorld;
import io.throng.model.Timer;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.Offloads;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.startup.Manifest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The world as the game sees it on the server. Each method passes its request to one of the {@link WorldParts}. */
public final class GameWorld implements ServerWorld {
    public final WorldParts parts;
    public final GameLoop loop;
    public final WorldJournal journal;

    public GameWorld(
            GameMode game,
            LevelText level,
            ReplicationSettings replication,
            TransferSettings transfers,
            WorldLimits limits,
            GameSettings settings,
            Offloads.Workers workers,
            long nowNs) {
        parts = new WorldParts(this, game, level, replication, transfers, limits, settings, workers, nowNs);
        loop = new GameLoop(game, parts);
        journal = new WorldJournal(parts);
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, Consumer<? super T> setUp) {
        return checked().spawner.spawn(type, null, setUp);
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, Connection authority, Consumer<? super T> setUp) {
        if (!(authority instanceof ClientConnection client)
                || !client.equals(checked().connections.find(client.id()))) {
            throw new IllegalArgumentException(
                    authority + " is not open, so it cannot be given an actor; check isOpen() first");
        }
        return parts.spawner.spawn(type, authority, setUp);
    }

    @Override
    public <T extends MorpheusActor> T spawn(Class<T> type, String key, Consumer<? super T> setUp) {
        return spawn(type, checked().persistence.keyed(parts.classes.get(type), key, setUp));
    }

    @Override
    public List<String> keys(Class<? extends MorpheusActor> type) {
        return checked().persistence.keys(parts.classes.get(type));
    }

    @Override
    public void forget(Class<? extends MorpheusActor> type, String key) {
        checked().persistence.forget(parts.classes.get(type), key);
    }

    @Override
    public void destroy(MorpheusActor actor) {
        checked().spawner.destroy(actor);
    }

    @Override
    public void hide(MorpheusActor actor) {
        checked().spawner.setHidden(actor, true);
    }

    @Override
    public void show(MorpheusActor actor) {
        checked().spawner.setHidden(actor, false);
    }

    @Override
    public boolean isHidden(MorpheusActor actor) {
        ServerActor found = checked().spawner.find(actor);
        return found != null && found.isHidden();
    }

    @Override
    public void travel(Connection player, String token) {
        parts.connections.travel(parts.connections.own(player), token);
    }

    @Override
    public Timer after(Duration delay, Runnable action) {
        checkClosureTimer("after", "disposableAfter");
        return disposableAfter(delay, action);
    }

    @Override
    public Timer disposableAfter(Duration delay, Runnable action) {
        return parts.timers.add(delay, false, action);
    }

    @Override
    public Timer every(Duration period, Runnable action) {
        checkClosureTimer("every", "disposableEvery");
        return disposableEvery(period, action);
    }

    @Override
    public Timer disposableEvery(Duration period, Runnable action) {
        return parts.timers.add(period, true, action);
    }

    @Override
    public <T> void offload(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        parts.offloads.add(null, work, done, failed);
    }

    @Override
    public <T> void offload(String key, Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        parts.offloads.add(requireNonNull(key, "key"), work, done, failed);
    }

    @Override
    public boolean isStopping() {
        return loop.isStopping();
    }

    @Override
    public <T extends MorpheusActor> List<T> near(Vector3 point, double metres, Class<T> type) {
        if (!(metres >= 0)) {
            throw new IllegalArgumentException("the distance is " + metres + " metres; use 0 or more");
        }
        return checked().actors.near(point, metres, type);
    }

    @Override
    public <T extends MorpheusActor> List<T> inBox(Vector3 corner, Vector3 opposite, Class<T> type) {
        return checked().actors.inBox(corner, opposite, type);
    }

    @Override
    public <T extends Record> T settings(Class<T> type) {
        return parts.gameSettings
                .filter(type::isInstance)
                .map(type::cast)
                .orElseThrow(() -> new IllegalArgumentException("the game's settings are not a " + type.getName()
                        + "; return one from GameMode.defaultSettings"));
    }

    @Override
    public void post(Runnable work) {
        parts.posts.add(work);
    }

    @Override
    public void adminGet(String name, Consumer<AdminRequest> handler) {
        checked().routes.add(GameRoutes.GET, name, handler);
    }

    @Override
    public void adminPost(String name, Consumer<AdminRequest> handler) {
        checked().routes.add(GameRoutes.POST, name, handler);
    }

    @Override
    public CounterMetric counter(String name, String help, String... labels) {
        return checked().metrics.counter(name, help, labels);
    }

    @Override
    public GaugeMetric gauge(String name, String help, String... labels) {
        return checked().metrics.gauge(name, help, labels);
    }

    @Override
    public ServerFocus focus(Connection player) {
        return parts.connections.own(player).focus;
    }

    @Override
    public Group newGroup(String name) {
        return checked().connections.groups.create(name);
    }

    @Override
    public Group group(String name) {
        return checked().connections.groups.named(name);
    }

    @Override
    public void kick(Connection player, String reason) {
        parts.connections.admissions.kick(parts.connections.own(player), reason);
    }

    @Override
    public void ban(String playerId, String reason) {
        checked().connections.admissions.ban(playerId, reason);
    }

    @Override
    public void unban(String playerId) {
        checked().bans.remove(playerId);
    }

    @Override
    public Map<String, String> bans() {
        return checked().bans.copy();
    }

    @Override
    public List<String> allSublevels() {
        return parts.sublevels.names();
    }

    @Override
    public void load(String sublevel) {
        checked().sublevels.load(sublevel);
    }

    @Override
    public void unload(String sublevel) {
        checked().sublevels.unload(sublevel);
    }

    @Override
    public List<String> sublevels() {
        return checked().sublevels.index.sublevels();
    }

    @Override
    public <T extends MorpheusActor> Optional<T> startupActor(String name, Class<T> type) {
        return checked().sublevels.find(name).filter(type::isInstance).map(type::cast);
    }

    @Override
    public <T extends MorpheusActor> T gameState(Class<T> type) {
        return ActorClasses.asGameState(parts.spawner.gameState(), type);
    }

    @Override
    public List<Connection> connections() {
        return checked().connections.list();
    }

    @Override
    public List<Connection> connections(String playerId) {
        return checked().connections.admissions.joinedAs(requireNonNull(playerId, "playerId"));
    }

    @Override
    public Optional<Connection> connection(String playerId) {
        List<Connection> all = connections(playerId);
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    @Override
    public boolean isServer() {
        return true;
    }

    @Override
    public int tick() {
        return parts.clock.tick();
    }

    @Override
    public double time() {
        return parts.clock.seconds();
    }

    @Override
    public int tickHz() {
        return parts.clock.tickHz();
    }

    @Override
    public int actorCount() {
        return parts.actors.liveCount() - parts.sublevels.index.manifestCount();
    }

    @Override
    public Optional<MorpheusActor> find(long actorId) {
        return Optional.ofNullable(checked().actors.findLive(actorId)).map(found -> found.actor);
    }

    @Override
    public <T extends MorpheusActor> List<T> actors(Class<T> type) {
        return checked()
                .actors
                .live()
                .map(found -> found.actor)
                .filter(actor -> type.isInstance(actor) && !(actor instanceof Manifest))
                .map(type::cast)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void checkClosureTimer(String method, String instead) {
        if (parts.canBeTakenOver) {
            // The first two frames are this method and the one that the game called.
            StackTraceElement caller = StackWalker.getInstance()
                    .walk(frames -> frames.skip(2).findFirst())
                    .orElseThrow()
                    .toStackTraceElement();
            throw new IllegalStateException("the timer that " + caller.getClassName() + "." + caller.getMethodName()
                    + "(" + caller.getFileName() + ":" + caller.getLineNumber() + ") sets with " + method
                    + "() would be lost in a takeover; declare a namedTimer() on an actor, or use " + instead + "()");
        }
    }

    /** Returns the parts, or throws if the caller is not on the world's thread. */
    private WorldParts checked() {
        parts.guard.checkThread();
        return parts;
    }
}
