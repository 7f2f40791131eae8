package io.throng.engine.internal.core;

import io.throng.base.internal.limits.AwakeClock;
import io.throng.base.internal.limits.Timeouts;
import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.internal.counters.GameCounter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A clean stop, which takes a few ticks:
 *
 * <ol>
 * <li>The work that has been posted runs, and further work is refused.
 * <li>Every player leaves, and then every actor ends play.
 * <li>Once the work that those hooks offloaded is done, the game's {@code stop} runs.
 * <li>The engine waits for any further work, and for the clients to receive their last calls.
 * </ol>
 */
final class Shutdown {
    private static final int KEYS_SHOWN = 20;
    private static final String NO_KEY = "";

    /** The longest wait for lingering clients. A gateway gives up on them sooner, so this matters only if a gateway is silent. */
    private static final long GATEWAYS_NS = Timeouts.LINGER_NS + 1_000_000_000L;

    private enum Stage {
        LEAVING,
        SAVING,
        FINISHING
    }

    private final GameWorld world;
    private final long limitNs;

    /** Leaves out the engine's own pauses, so that a long tick cannot use up the time for saves. */
    private final AwakeClock clock;

    private final long exceptionsBefore;

    /** By key, the work that has failed since the stop began, unless later work with that key has succeeded. */
    private final Map<String, Throwable> failures = new LinkedHashMap<>();

    private Stage stage = Stage.LEAVING;

    /** @param limit the longest to wait for offloaded work. The last quarter is kept for what the game's {@code stop} offloads. */
    Shutdown(GameWorld world, Duration limit, long nowNs) {
        this.world = world;
        limitNs = limit.toNanos();
        clock = new AwakeClock(nowNs);
        exceptionsBefore = exceptions();
        world.loop.beginStop();
    }

    /** Call it after each tick. Returns true once there is nothing more to wait for. */
    boolean advance(long nowNs) {
        long elapsedNs = clock.advanceTo(nowNs);
        if (stage == Stage.LEAVING && !world.parts.connections.hasLeavers()) {
            // The stage changes afterwards, so that if one actor calls System.exit, the next call ends the others.
            world.parts.actors.endPlayOfAll();
            stage = Stage.SAVING;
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

    /** A description of each thing that would be lost by stopping now. */
    List<String> losses() {
        List<String> losses = new ArrayList<>();
        if (!isIdle()) {
            losses.add("offloaded work had not finished after "
                    + Duration.ofNanos(limitNs).toSeconds() + " s, with " + world.parts.offloads.unfinished() + " left"
                    + named(world.parts.offloads.unfinishedKeys()));
        }
        if (!failures.isEmpty()) {
            losses.add("offloaded work failed, first with "
                    + Escapes.line(failures.values().iterator().next())
                    + named(failures.keySet().stream()
                            .filter(key -> !key.equals(NO_KEY))
                            .toList()));
        }
        if (exceptions() > exceptionsBefore) {
            losses.add("the game's code threw while stopping (exceptions: " + (exceptions() - exceptionsBefore)
                    + "), so it may not have saved");
        }
        return losses;
    }

    /** Call it as each piece of offloaded work finishes. */
    void onFinished(@Nullable String key, @Nullable Throwable failure) {
        if (failure != null) {
            failures.putIfAbsent(key == null ? NO_KEY : key, failure);
        } else if (key != null) {
            failures.remove(key);
        }
    }

    private long exceptions() {
        return world.parts.counters.get(GameCounter.GAME_EXCEPTIONS);
    }

    private static String named(List<String> keys) {
        String some = keys.stream()
                .limit(KEYS_SHOWN)
                .map(Escapes::line)
                .collect(Collectors.joining("', '", "; their keys are '", "'"));
        return keys.isEmpty()
                ? ""
                : some + (keys.size() > KEYS_SHOWN ? " and " + (keys.size() - KEYS_SHOWN) + " more" : "");
    }

    private boolean isIdle() {
        return world.parts.offloads.unfinished() == 0;
    }
}
