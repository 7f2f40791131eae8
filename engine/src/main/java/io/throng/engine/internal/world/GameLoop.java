package io.throng.engine.internal.world;

import io.throng.base.internal.text.Escapes;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.clock.WorldClock;
import io.throng.engine.internal.journal.WorldImage;
import io.throng.engine.internal.players.Route;
import io.throng.link.internal.batch.DownlinkWriter;
import io.throng.model.GameMode;
import io.throng.model.internal.hosting.GameGuard;
import java.util.function.LongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts, ticks and stops a game. */
public final class GameLoop {
    private static final Logger LOG = LoggerFactory.getLogger(GameLoop.class);

    private final GameMode game;
    private final WorldParts parts;
    private final Runnable tickGame;
    private boolean isStopping;
    private boolean isPaused;

    GameLoop(GameMode game, WorldParts parts) {
        this.game = game;
        this.parts = parts;
        tickGame = () -> game.tick(parts.facade, tickSeconds());
    }

    /** Starts the game on the calling thread, which becomes the world's thread. Throws if the game's {@code start} throws. */
    public void start() {
        parts.guard.claimThread();
        checkFields();
        parts.spawner.spawnGameState();
        parts.sublevels.start();
        try {
            game.start(parts.facade);
        } catch (Throwable e) {
            GameGuard.rethrowIfFatal(e);
            LOG.error("GameMode.start threw", Escapes.trace(e));
            throw new SetupException("the game did not start: GameMode.start threw " + Escapes.line(e), e);
        }
    }

    /** @throws SetupException if the game can be taken over, but has state in plain fields */
    public void checkFields() {
        if (parts.canBeTakenOver) {
            PlainFields.check(game, parts.classes);
        }
    }

    /**
     * In place of {@link #start}: fills the world from another engine's image. None of the game's hooks runs.
     *
     * @param routes gives the route through a gateway, whether or not that is linked
     * @throws SetupException if this build or its settings cannot carry that world on
     */
    public Restoration restore(WorldImage image, LongFunction<Route> routes) {
        parts.guard.claimThread();
        return new Restoration(game, parts, image, routes);
    }

    /** For a restored world that will be thrown away: publishes it as its first tick would, without the game, to warm the JIT up. */
    public void rehearsePublishing() {
        parts.changes.drainTo(new DownlinkWriter(), parts.actors);
        var unused = parts.snapshots.take(1);
    }

    /** While the world is paused, ticks go on and publish, but no tick hook or timer runs in them. */
    public void setPaused(boolean paused) {
        isPaused = paused;
    }

    /** Runs one tick, and writes everything that has changed since the one before. */
    public void tick(DownlinkWriter out) {
        WorldClock clock = parts.clock;
        // A tick that System.exit cut short is finished under its own number, because its changes already carry that.
        if (clock.tick() != clock.nextTick()) {
            clock.beginTick();
        }
        if (isPaused) {
            parts.timers.setTime(clock.gameNs());
        } else if (!isStopping) {
            parts.timers.advanceTo(clock.gameNs());
            parts.guard.run("GameMode.tick", tickGame);
            parts.actors.tick(tickSeconds());
        }
        parts.connections.endTick();
        parts.router.endTick();
        parts.changes.drainTo(out, parts.actors);
        parts.snapshots.onTick();
        clock.onPublished();
        parts.connections.onPublished();
        parts.actors.endTick();
        parts.inspections.onPublished();
    }

    /** Finishes the posted work, ends every connection and refuses new ones. Ticks go on, but no tick hook or timer runs in them. */
    public void beginStop() {
        parts.posts.finish();
        isStopping = true;
        parts.connections.admissions.closeForStop();
    }

    /** For a load test: ticks go on and publish, but no tick hook or timer runs in them again. */
    public void freeze() {
        isStopping = true;
    }

    /** Runs the game's last hook. */
    public void stopGame() {
        parts.guard.run("GameMode.stop", () -> game.stop(parts.facade));
    }

    private double tickSeconds() {
        return 1.0 / parts.clock.tickHz();
    }

    boolean isStopping() {
        return isStopping;
    }
}
