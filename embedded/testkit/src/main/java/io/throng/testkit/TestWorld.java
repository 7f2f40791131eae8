package io.throng.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.operations.GameRoutes;
import io.throng.engine.internal.operations.RouteAnswer;
import io.throng.engine.internal.operations.RouteCall;
import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.engine.internal.persistence.CheckpointFormat;
import io.throng.engine.internal.service.CheckpointFile;
import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.link.internal.jvm.AgronaAccess;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.Settling;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A game's server, a gateway and its clients, all on the calling thread. They are the same classes that run in
 * production. Time moves only when asked, and the same seed gives the same run. Offloaded work runs at once unless it
 * is {@link #delayOffloads delayed}, and its result comes back when time next moves.
 *
 * <p>An exception in the game's code, on the server or a client, fails the test with an {@link AssertionError} when
 * time next moves, unless it is {@link #expectExceptions expected}.
 */
public final class TestWorld {
    static {
        AgronaAccess.open();
    }

    private Supplier<? extends GameMode> games;
    private final WorldSettings settings;
    private final long seed;
    private final Simulation simulation;
    private final List<Throwable> exceptions = new ArrayList<>();
    private @Nullable AssertionError unexpected;
    private @Nullable SimEngine standby;
    private boolean expectsExceptions;
    private int players;

    private TestWorld(
            Supplier<? extends GameMode> games,
            WorldSettings settings,
            long seed,
            @Nullable Checkpoint checkpoint,
            @Nullable Simulation neighbour) {
        this.games = games;
        this.settings = settings;
        this.seed = seed;
        simulation = new Simulation(
                games.get(), EngineSettings.of(settings), seed, this::onException, checkpoint, neighbour);
        simulation.afterEachStep(this::failOnException);
    }

    /** Starts a world. {@code games} is asked first for the server's game mode, and then for each client's. */
    public static TestWorld of(Supplier<? extends GameMode> games) {
        return of(games, WorldSettings.STANDARD);
    }

    public static TestWorld of(Supplier<? extends GameMode> games, WorldSettings settings) {
        return of(games, settings, 1);
    }

    /** {@code seed} decides which datagrams are lost and how late the others are. */
    public static TestWorld of(Supplier<? extends GameMode> games, WorldSettings settings, long seed) {
        return new TestWorld(games, settings, seed, saved(settings), null);
    }

    /** Starts another world on the same clock, for players to {@link ServerWorld#travel travel} to. Time moves in both, whichever is asked. */
    public TestWorld neighbour(Supplier<? extends GameMode> otherGames) {
        return neighbour(otherGames, WorldSettings.STANDARD);
    }

    public TestWorld neighbour(Supplier<? extends GameMode> otherGames, WorldSettings otherSettings) {
        return new TestWorld(otherGames, otherSettings, seed + 1, saved(otherSettings), simulation);
    }

    /** A token for this world that lasts a simulated minute, for a neighbour to send a player here with. */
    public String token(String playerId, String playerData) {
        return simulation.token(playerId, playerData).encode();
    }

    private static @Nullable Checkpoint saved(WorldSettings settings) {
        EngineSettings engine = EngineSettings.of(settings);
        return Optional.ofNullable(engine.checkpoint().file())
                .flatMap(file -> CheckpointFile.read(file, engine.limits().name()))
                .orElse(null);
    }

    /** Starts a new world with no clients from a checkpoint of this world as it is now. This world is not affected. */
    public TestWorld restarted() {
        return restarted(games);
    }

    /** Like {@link #restarted()}, but the new world runs another version of the game, as after a patch. */
    public TestWorld restarted(Supplier<? extends GameMode> patched) {
        byte[] file = CheckpointFormat.encode(
                simulation.server().parts.persistence.capture().get());
        return new TestWorld(patched, settings, seed, CheckpointFormat.decode(file), null);
    }

    /** The world on the engine that runs it now. */
    public ServerWorld server() {
        return simulation.server();
    }

    /**
     * The present engine's object for an actor. A test needs this after a change of engine, since the objects that it holds are the old
     * engine's. Those keep their last values, and throw if they are written.
     *
     * @throws AssertionError if the actor is not alive
     */
    @SuppressWarnings("unchecked")
    public <T extends MorpheusActor> T current(T actor) {
        return (T) server().find(actor.id()).orElseThrow(() -> new AssertionError("the server does not have " + actor));
    }

    /**
     * Hands the world over to a new engine, as {@code throng engine --handover} does, and runs until that engine has taken over.
     *
     * @throws AssertionError with the reason, if the old engine has had to carry on
     */
    public void handOver() {
        handOver(games);
    }

    /** Like {@link #handOver()}, but the new engine runs another build of the game. So do the clients that join from then on. */
    public void handOver(Supplier<? extends GameMode> nextBuild) {
        SimEngine old = simulation.primary();
        SimEngine next = simulation.addEngine(nextBuild.get(), TakeoverSettings.Start.HANDOVER);
        try {
            awaitRole(next, RoleStatus.Role.PRIMARY, "the handover");
        } catch (AssertionError e) {
            simulation.run(Duration.ofMillis(100));
            next.kill();
            throw e;
        }
        games = nextBuild;
        runUntil("the old engine has ended", () -> old.engine().stopping().isDone());
        old.kill();
        dropStandby();
    }

    /** Starts a standby, unless there is one, and runs until it is in sync. That lets {@link #crashEngine} strike at an exact moment. */
    public void addStandby() {
        standby = standby == null ? simulation.addEngine(games.get(), TakeoverSettings.Start.STANDBY) : standby;
        awaitRole(standby, RoleStatus.Role.STANDBY, "the standby");
    }

    /**
     * Kills the engine, and runs until a standby has taken over. If there is no standby, this first {@link #addStandby adds} one. What
     * the old engine did after its last tick is lost, and so is its unfinished offloaded work.
     */
    public void crashEngine() {
        addStandby();
        SimEngine next = requireNonNull(standby);
        standby = null;
        simulation.engine().world().parts.guard.retire();
        simulation.killEngine();
        awaitRole(next, RoleStatus.Role.PRIMARY, "the standby");
    }

    private void awaitRole(SimEngine engine, RoleStatus.Role role, String what) {
        runUntil(
                what + " is ready",
                () -> engine.status().role() == role || engine.failure().isPresent());
        engine.failure().ifPresent(reason -> {
            throw new AssertionError(what + " failed: " + reason);
        });
    }

    /** A standby has the old build, and so could not follow the new engine. */
    private void dropStandby() {
        if (standby != null) {
            var unused = standby.engine().stop(Duration.ZERO);
            standby = null;
        }
    }

    /** Connects a player with a generated id, and runs until its client is playing. */
    public TestClient join() {
        return join("player-" + ++players);
    }

    /**
     * Connects a player, and runs until its client is playing.
     *
     * @throws AssertionError if the player is refused
     */
    public TestClient join(String playerId) {
        TestClient joiner = connect(playerId, "", games.get());
        runUntil(playerId + " joins", () -> joiner.client().state().compareTo(ThrongClient.State.PLAYING) >= 0);
        joiner.client().disconnect().ifPresent(why -> {
            throw new AssertionError(playerId + " could not join: " + why);
        });
        return joiner;
    }

    /** Starts a client connecting, without letting time pass. Its game may be another version than the server's. */
    public TestClient connect(String playerId, String playerData, GameMode game) {
        return new TestClient(simulation.connect(
                simulation.gateway(0), simulation.token(playerId, playerData), game, Conditions.PERFECT));
    }

    /** Runs until the server has finished its next tick. Clients receive that tick a moment later. */
    public void tick() {
        int before = server().tick();
        runUntil("the next tick", () -> server().tick() != before);
    }

    /** Time moves in steps of 4 ms, so the duration is rounded up to a whole number of those. */
    public void run(Duration duration) {
        simulation.run(duration);
    }

    /**
     * Runs until {@code isDone} returns true.
     *
     * @throws AssertionError after 30 simulated seconds, with {@code what} and the seed in its message
     */
    public void runUntil(String what, BooleanSupplier isDone) {
        simulation.runUntil(what, isDone);
    }

    /**
     * Runs for a simulated second or more: until the reliable calls made so far have been answered, and every client
     * agrees with the server about each actor that has stopped changing.
     */
    public void settle() {
        Settling.run(simulation);
    }

    /**
     * Makes offloaded work that starts from now on take this long, on the server and the clients. The work's code runs
     * at the end of the delay, like a slow save that reaches the database late. Work that starts later with a shorter
     * delay can therefore finish first.
     */
    public void delayOffloads(Duration delay) {
        if (delay.isNegative()) {
            throw new IllegalArgumentException("the delay is " + delay.toMillis() + " ms; use 0 or more");
        }
        simulation.workers().setDelay(delay);
    }

    /**
     * Stops the server cleanly, as SIGTERM does. It runs no more ticks afterwards, and can be {@link #restarted}.
     *
     * @throws AssertionError if offloaded work did not finish in time
     */
    public void stop() {
        List<String> lost = simulation.stopEngine();
        if (!lost.isEmpty()) {
            throw new AssertionError("the server stopped, but " + String.join(", and ", lost));
        }
    }

    /**
     * Calls one of the game's {@link ServerWorld#adminGet admin routes}, and runs until the admin port would have answered.
     *
     * @param name as the game added it, and then any query, as in {@code scores?top=3}
     */
    public AdminAnswer adminGet(String name) {
        return callRoute(GameRoutes.GET, name, "");
    }

    /** Like {@link #adminGet}, for a POST with a JSON body, which may be empty. */
    public AdminAnswer adminPost(String name, String body) {
        return callRoute(GameRoutes.POST, name, body);
    }

    /**
     * The value of one of the game's {@link ServerWorld#counter counters} or gauges, by the name that the game gave it. It is 0 for
     * label values that the game has not used.
     *
     * @throws IllegalArgumentException if the game has no such metric
     */
    public double metric(String name, String... labelValues) {
        return simulation.server().parts.metrics.get(name).read(labelValues);
    }

    /** From now on the game's exceptions do not fail the test. Returns a live list of them all. */
    public List<Throwable> expectExceptions() {
        expectsExceptions = true;
        unexpected = null;
        return Collections.unmodifiableList(exceptions);
    }

    private AdminAnswer callRoute(String method, String name, String body) {
        RouteCall call = simulation.server().parts.routes.call(method, name, body.getBytes(UTF_8));
        long endNs = simulation.nowNs() + RouteCall.TIME_LIMIT.toNanos();
        runUntil(name + " is answered", () -> call.outcome.isDone() || simulation.nowNs() >= endNs);
        call.expire();
        RouteAnswer answer = call.outcome.join();
        return new AdminAnswer(answer.status(), answer.json());
    }

    private void onException(Object subject, Throwable exception) {
        exceptions.add(exception);
        if (unexpected == null && !expectsExceptions) {
            unexpected = new AssertionError("the game threw in " + subject + ": " + exception, exception);
        }
    }

    private void failOnException() {
        AssertionError failure = unexpected;
        unexpected = null;
        if (failure != null) {
            throw failure;
        }
    }
}
