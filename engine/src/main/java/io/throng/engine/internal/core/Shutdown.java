package io.throng.engine.internal.core;

import io.throng.engine.internal.world.GameWorld;
import io.throng.model.internal.limits.Timeouts;
import io.throng.model.internal.settings.Escapes;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A clean stop, which takes a few ticks. Every player leaves, every actor ends play, and the game's {@code stop} runs once the work
 * that those offloaded is done. It then waits for any further work, and for the clients to take their last calls.
 */
final class Shutdown {
    private static final int KEYS_SHOWN = 20;

    /** A gateway gives up on a lingering client by itself, so this is only for a gateway that says nothing. */
    private static final long GATEWAYS_NS = Timeouts.LINGER_NS + 1_000_000_000L;

    private enum Stage {
        LEAVING,
        SAVING,
        FINISHING
    }

    private final GameWorld world;
    private final long limitNs;
    private final long startNs;
    private Stage stage = Stage.LEAVING;

    /** @param limit the longest to wait for offloaded work. The last quarter is kept for what the game's {@code stop} offloads. */
    Shutdown(GameWorld world, Duration limit, long nowNs) {
        this.world = world;
        limitNs = limit.toNanos();
        startNs = nowNs;
        world.loop.beginStop();
    }

    /** Call it after each tick. Returns true once there is nothing more to wait for. */
    boolean advance(long nowNs) {
        long elapsedNs = nowNs - startNs;
        if (stage == Stage.LEAVING && !world.parts.connections.hasLeavers()) {
            stage = Stage.SAVING;
            world.parts.actors.endPlayOfAll();
        }
        if (stage == Stage.SAVING && (isIdle() || elapsedNs >= limitNs - limitNs / 4)) {
            stage = Stage.FINISHING;
            world.loop.stopGame();
        }
        if (stage != Stage.FINISHING) {
            return false;
        }
        // A hook or a callback may have spawned more.
        world.parts.actors.endPlayOfAll();
        return (isIdle() || elapsedNs >= limitNs)
                && (!world.parts.connections.hasLingerers() || elapsedNs >= GATEWAYS_NS);
    }

    /** What stopping now loses, in words. */
    List<String> losses() {
        if (isIdle()) {
            return List.of();
        }
        List<String> keys = world.parts.offloads.unfinishedKeys();
        String named = keys.stream()
                .limit(KEYS_SHOWN)
                .map(Escapes::line)
                .collect(Collectors.joining("', '", "; their keys are '", "'"));
        return List.of("offloaded work had not finished after "
                + Duration.ofNanos(limitNs).toSeconds() + " s, with "
                + world.parts.offloads.unfinished() + " left" + (keys.isEmpty() ? "" : named)
                + (keys.size() > KEYS_SHOWN ? " and " + (keys.size() - KEYS_SHOWN) + " more" : ""));
    }

    private boolean isIdle() {
        return world.parts.offloads.unfinished() == 0;
    }
}
