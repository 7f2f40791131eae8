package io.throng.engine.internal.world;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.engine.internal.actors.ActorTable;
import io.throng.engine.internal.actors.History;
import io.throng.engine.internal.actors.ServerActor;
import io.throng.engine.internal.calls.CallCounts;
import io.throng.engine.internal.calls.CallRouter;
import io.throng.engine.internal.calls.CallValidator;
import io.throng.engine.internal.calls.InputDispatcher;
import io.throng.engine.internal.calls.WriteValidator;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.feed.FeedSources;
import io.throng.engine.internal.inspection.Finder;
import io.throng.engine.internal.inspection.Inspections;
import io.throng.engine.internal.journal.Journal;
import io.throng.engine.internal.journal.Releases;
import io.throng.engine.internal.levels.LevelFile;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.levels.Sublevels;
import io.throng.engine.internal.operations.GameMetrics;
import io.throng.engine.internal.operations.GameRoutes;
import io.throng.engine.internal.operations.Posts;
import io.throng.engine.internal.persistence.Persistence;
import io.throng.engine.internal.players.Admissions;
import io.throng.engine.internal.players.Bans;
import io.throng.engine.internal.players.ConnectionTable;
import io.throng.engine.internal.players.PlayerHooks;
import io.throng.engine.internal.publishing.Changes;
import io.throng.engine.internal.publishing.Snapshots;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.SecondLogin;
import io.throng.model.ServerWorld;
import io.throng.model.internal.hosting.ActorClass;
import io.throng.model.internal.hosting.ActorClasses;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Offloads;
import io.throng.model.internal.hosting.Timers;
import io.throng.model.internal.settings.GameSettings;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.model.internal.types.WorldDescription;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the parts of one world and connects them. A part is given only the parts that it needs, never this object. */
public final class WorldParts {
    public final Counters counters;
    public final GameGuard guard;
    public final WorldDescription description;
    public final WorldLimits limits;
    public final WorldClock clock;
    public final Offloads offloads;
    public final ActorTable actors;
    public final ConnectionTable connections;
    public final Snapshots snapshots;
    public final CallValidator calls;
    public final CallCounts callCounts;
    public final Inspections inspections;
    public final InputDispatcher inputs;
    public final Persistence persistence;
    public final Posts posts;
    public final GameRoutes routes;
    public final GameMetrics metrics = new GameMetrics();

    public final Releases releases;

    /** See {@link GameMode#canBeTakenOver}. */
    public final boolean canBeTakenOver;

    /** What the reader of this engine's tap leaves for the next engine's, such as where it records. It is set before the first tick. */
    public String tapNote = "";

    final Journal journal = new Journal();
    final ServerWorld facade;
    final Optional<Record> gameSettings;
    final ActorClasses classes;
    final Timers timers;
    final Bans bans = new Bans(journal);
    final History history;
    final Changes changes;
    final CallRouter router;
    final WriteValidator writes;
    final Sublevels sublevels;
    final Spawner spawner;
    final double metresPerUnit;

    WorldParts(
            ServerWorld facade,
            GameMode game,
            LevelText level,
            ReplicationSettings settings,
            TransferSettings transfers,
            WorldLimits limits,
            GameSettings given,
            Offloads.Workers workers,
            long nowNs) {
        this.facade = facade;
        this.limits = limits;
        metresPerUnit = settings.metresPerUnit();
        counters = new Counters();
        guard = new GameGuard(counters);
        timers = new Timers(guard);
        clock = new WorldClock(settings.tickHz(), nowNs);
        releases = new Releases(clock);
        offloads = new Offloads(work -> releases.execute(() -> workers.submit(work)), guard);
        posts = new Posts(guard);
        routes = new GameRoutes(posts, releases, guard);
        gameSettings = given.bind(game);
        classes = ActorClasses.of(game);
        canBeTakenOver = game.canBeTakenOver();
        description = new WorldDescription(settings, transfers, classes.types());

        history = new History(settings.tickHz(), metresPerUnit);
        changes = new Changes(clock, history);
        actors = new ActorTable(clock, metresPerUnit, limits.maxBoosted(), this::host, changes, journal, counters);
        snapshots = new Snapshots(limits.name(), description, changes, actors, counters);
        persistence = new Persistence(limits.name(), classes, actors, bans, journal, counters);
        sublevels = new Sublevels(LevelFile.read(level, classes, metresPerUnit), classes, actors, persistence);
        spawner = new Spawner(classes, actors, persistence, limits.maxActorsPerClient(), counters);

        SecondLogin secondLogin = requireNonNull(game.secondLogin(), "GameMode.secondLogin() returned null");
        var rules = new Admissions.Rules(limits, secondLogin, bans, timers, !canBeTakenOver);
        connections = new ConnectionTable(description, clock, actors, rules, new Hooks(game), journal, guard, counters);
        router = new CallRouter(clock, actors, connections.multicasts, changes, counters);
        writes = new WriteValidator(description.types(), clock, actors, changes, guard, counters);
        callCounts = new CallCounts(description.types(), counters);
        calls = new CallValidator(
                clock, actors, connections, router, callCounts, timers, settings.budgetKbps(), guard, counters);
        inputs = new InputDispatcher(clock, connections, writes, calls, counters);
        var finder = new Finder(description.types(), actors, connections, sublevels.index);
        inspections = new Inspections(clock, actors, finder, releases, metresPerUnit);
    }

    public FeedSources feedSources() {
        return new FeedSources(description, clock, actors, connections, snapshots, inputs, releases, counters);
    }

    private ServerActor host(long id, ActorClass actorClass, MorpheusActor actor, @Nullable Connection authority) {
        var hosted = new HostedActor(this, id, actorClass, actor, authority);
        hosted.handle.attach(hosted);
        return hosted;
    }

    private final class Hooks implements PlayerHooks {
        private final GameMode game;

        Hooks(GameMode game) {
            this.game = game;
        }

        @Override
        public void admit(Admission request) {
            game.admit(facade, request);
        }

        @Override
        public void join(Connection player) {
            spawner.withPlayerActor(player, () -> game.join(facade, player));
        }

        @Override
        public void travelRefused(Connection player, DisconnectReason reason, String detail) {
            game.travelRefused(facade, player, reason, detail);
        }

        @Override
        public void leave(Connection player) {
            calls.forget(player);
            game.leave(facade, player);
        }
    }
}
