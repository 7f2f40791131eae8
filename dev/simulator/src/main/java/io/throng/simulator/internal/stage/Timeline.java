package io.throng.simulator.internal.stage;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.Connection;
import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Build;
import io.throng.simulator.internal.game.RandomGame;
import io.throng.simulator.internal.game.Subject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says which engine the model follows. A takeover undoes what the primary did after the last tick that its follower had. The model
 * cannot be rolled back, so the timeline decides each race between two engines before it is run:
 *
 * <ul>
 *   <li>To let a follower win, the timeline makes it the <em>heir</em> at the end of a tick. The heir is sent nothing more, and the model
 *       hears nothing more of the primary, which may run on. The primary's request for the next term reaches the arbiter after the heir's.
 *   <li>Any other follower's request stays on its way to the arbiter, until the model is at the tick that this follower has.
 * </ul>
 *
 * <p>Those are only delays, such as any network may cause. The engines still decide for themselves when to ask, and what to release.
 */
public final class Timeline {
    private static final String PROMISE = "takeover";

    /** Every engine that has been started, oldest first. */
    public final List<Server> servers = new ArrayList<>();

    /** Whether the game's {@code tick} has run since the last tick ended. */
    boolean hasGameTicked;

    private final Stage stage;
    private final ArrayDeque<Runnable> deferred = new ArrayDeque<>();
    private final Map<ServerWorld, Takeover> takeovers = new HashMap<>();
    private Server primary;
    private @Nullable Server heir;

    /** The world as the last tick left it. Null if nobody has asked for that, or if the game has done anything since. */
    private @Nullable Portrait portrait;

    private int tick;
    private boolean isAtTickEnd;
    private boolean isGamePaused;

    Timeline(Stage stage, Server first) {
        this.stage = stage;
        primary = first;
        enlist(first);
    }

    /** The engine that the model follows, or last followed. */
    public Server primary() {
        return primary;
    }

    /** The last tick that the model has. */
    public int tick() {
        return tick;
    }

    /** Whether an engine is bound to take the world over. No fault may then keep it from doing so for good. */
    public boolean isHeir(Server server) {
        return server.equals(heir);
    }

    /** The engines that follow the primary or are trying to, and have not been told to stop. */
    public List<Server> followers() {
        return servers.stream()
                .filter(each -> each.isRunning()
                        && !each.equals(primary)
                        && !each.succession().leading().isDone())
                .toList();
    }

    public Server start(Build build, TakeoverSettings.Start start) {
        var witness = new ServerWitness(stage.checks);
        var server = new Server(build, start, stage.simulation.addEngine(new RandomGame(witness.proxy, build), start));
        witness.attach(this, server.world());
        enlist(server);
        return server;
    }

    /** Whether the primary is running the game, and taking its clients' input. */
    public boolean isPlaying() {
        return heir == null
                && !isGamePaused
                && !primary.simulated.isPaused()
                && primary.succession().isTicking();
    }

    /** Whether the last tick ran without the game, as it does while a handover waits for offloaded work. */
    public boolean isGamePaused() {
        return isGamePaused;
    }

    /** Whether an action may run the game's code on the server now. Where nobody can take over, a paused engine's game acts too. */
    public boolean canServerAct() {
        return !stage.setup.canBeTakenOver() || (isPlaying() && portrait == null);
    }

    /** Runs the deed now, or else as soon as the server {@link #canServerAct can act}. */
    public void whenServerCanAct(Runnable deed) {
        deferred.add(deed);
        runDeferred();
    }

    /** A callback of the game's is running in this world. Returns whether it counts, in which case the caller may change the model. */
    public boolean hears(ServerWorld world) {
        boolean isFollowed = heir == null && world.equals(primary.world());
        portrait = isFollowed ? null : portrait;
        return isFollowed;
    }

    /** Notes the world as the last tick left it, so that a follower may take it over. Returns false if the game has acted since. */
    public boolean mark() {
        if (portrait == null && isAtTickEnd) {
            portrait = Portrait.of(primary.world(), stage.truth.teams());
        }
        return portrait != null && heir == null;
    }

    /** The follower that is sure to get the last tick, and to take over if it then hears no more. */
    public Optional<Server> successor() {
        RoleStatus status = primary.simulated.status();
        if (heir != null
                || status.standby() != RoleStatus.Role.STANDBY
                || primary.isCutOff
                || !primary.simulated.arbiter().hasTerm(status.term())) {
            return Optional.empty();
        }
        return followers().stream()
                .filter(each -> each.simulated.status().role() == RoleStatus.Role.STANDBY
                        && each.simulated.status().term() == status.term()
                        && each.simulated.lines().reportedTick() >= tick - 1
                        && !each.isCutOff
                        && !each.simulated.lines().hasRedialled()
                        && each.build != Build.THROWING)
                .findFirst();
    }

    /** Makes this follower the heir. Call it only once {@link #mark} has returned true. */
    public void abandonFor(Server follower) {
        heir = follower;
        follower.simulated.lines().stopHearing(primary.simulated);
    }

    /** Call it after each step of the simulation. Returns whether the model has a new tick. */
    public boolean advance() {
        for (Server each : servers) {
            if (!each.equals(primary)
                    && !each.simulated.isDead()
                    && each.succession().isPrimary()
                    && takeovers.containsKey(each.world())) {
                follow(each, requireNonNull(takeovers.remove(each.world())));
            }
        }
        if (heir == null && !primary.succession().isPrimary()) {
            throw new Violation(PROMISE, primary + " has given the world up, though no other engine has it");
        }
        isAtTickEnd = heir == null && primary.world().tick() != tick;
        if (isAtTickEnd) {
            tick = primary.world().tick();
            isGamePaused = !hasGameTicked;
            hasGameTicked = false;
            portrait = null;
        }
        return isAtTickEnd;
    }

    /** Call it after the checks of each step, before any action. */
    public void endStep() {
        if (heir == null && isAtTickEnd && !primary.succession().isTicking()) {
            // It has stopped for a handover.
            mark();
        }
        isAtTickEnd = false;
        runDeferred();
    }

    void onLoaded(ServerWorld world, Takeover takeover) {
        takeovers.put(world, takeover);
    }

    private void runDeferred() {
        while (!deferred.isEmpty() && canServerAct()) {
            deferred.remove().run();
        }
    }

    private void enlist(Server server) {
        servers.add(server);
        server.simulated.arbiter().holdChangesUntil(() -> mayChangeTerm(server));
    }

    /** The arbiter would grant this engine the next term. */
    private boolean mayChangeTerm(Server server) {
        if (server.equals(primary)) {
            return heir == null;
        }
        int copied = server.simulated.lines().reportedTick();
        stage.players.stream()
                .filter(player -> player.link.newestTick() > copied)
                .findFirst()
                .ifPresent(player -> stage.checks.fail(new Violation(
                        PROMISE,
                        server + " could take over at tick " + copied + ", though " + player + " has seen tick "
                                + player.link.newestTick())));
        // An engine that won the term and then exited would end the world.
        if (heir == null && portrait != null && copied == tick && server.isRunning()) {
            abandonFor(server);
        }
        server.isKeptWaiting = !isHeir(server);
        return isHeir(server) && copied == tick;
    }

    private void follow(Server next, Takeover takeover) {
        if (!isHeir(next)) {
            throw new Violation(PROMISE, next + " runs the world without a term from the arbiter");
        }
        GameWorld world = next.world();
        requireNonNull(portrait)
                .difference(Portrait.of(world, stage.truth.teams()))
                .ifPresent(difference -> {
                    throw new Violation("restored-world", "after tick " + tick + ", " + difference);
                });
        primary = next;
        heir = null;
        portrait = null;
        isGamePaused = false;
        next.isKeptWaiting = false;
        stage.truth
                .living()
                .forEach(life ->
                        life.moveTo((Subject) world.find(life.actor().id()).orElseThrow()));
        stage.truth.teams().forEach(team -> team.group = world.group(team.group.name()));
        // A connection that has closed keeps its old object until the game's leave runs.
        for (Connection connection : world.connections()) {
            stage.player(RandomGame.sideOf(connection)).connection = connection;
        }
        stage.checks.all.onTakeover(takeover);
    }
}
