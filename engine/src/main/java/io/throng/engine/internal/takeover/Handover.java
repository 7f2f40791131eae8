package io.throng.engine.internal.takeover;

import io.throng.base.internal.text.Escapes;
import io.throng.engine.internal.world.GameWorld;
import io.throng.engine.internal.world.WorldParts;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tick after which the old engine of a handover stops: one at which nothing is under way that cannot be copied. It first
 * waits for such a tick to come by itself. Then it pauses the game and its input, so that offloaded work can finish and none is added.
 */
final class Handover {
    private static final long WAIT_NS = 3_000_000_000L;
    private static final long DRAIN_NS = 10_000_000_000L;
    private static final int KEYS_SHOWN = 5;

    private final GameWorld world;
    private final long startNs;
    private boolean isDraining;

    /** When the last tick was sent, or -1 before then. */
    private long stoppedNs = -1;

    Handover(GameWorld world, long nowNs) {
        this.world = world;
        startNs = nowNs;
    }

    void beforeTick(long nowNs) {
        if (!isDraining && nowNs - startNs >= WAIT_NS) {
            isDraining = true;
            world.parts.posts.finish();
            world.loop.setPaused(true);
        }
    }

    /** Call it after each tick. Returns true if that was the last. */
    boolean afterTick(long nowNs) {
        WorldParts parts = world.parts;
        // An admission is asked for again on the new engine, and a call that awaits its answer is refused, so neither
        // has to be waited for.
        boolean isQuiet = parts.offloads.unfinished() == 0
                && parts.connections.journal.hasAllPayloads()
                && (isDraining
                        || !(parts.connections.admissions.hasUndecided() || parts.connections.hasAwaitedCalls()));
        if (isQuiet && parts.posts.closeIfEmpty()) {
            stoppedNs = nowNs;
        }
        return hasStopped();
    }

    boolean isDraining() {
        return isDraining;
    }

    boolean hasStopped() {
        return stoppedNs >= 0;
    }

    long stoppedForNs(long nowNs) {
        return hasStopped() ? nowNs - stoppedNs : 0;
    }

    /** Why the handover has to be given up, or null while there is still time. */
    @Nullable
    String failure(long nowNs) {
        if (hasStopped() || nowNs - startNs < WAIT_NS + DRAIN_NS) {
            return null;
        }
        int unfinished = world.parts.offloads.unfinished();
        List<String> keys = world.parts.offloads.unfinishedKeys().stream()
                .limit(KEYS_SHOWN)
                .map(Escapes::line)
                .toList();
        return "after " + Duration.ofNanos(WAIT_NS + DRAIN_NS).toSeconds() + " s the running engine still had "
                + (unfinished == 0
                        ? "transfers' payloads to copy"
                        : unfinished + " unfinished pieces of offloaded work"
                                + (keys.isEmpty() ? "" : ", with keys such as " + keys))
                + "; try again when it is less busy";
    }

    /** The world carries on here. */
    void cancel() {
        world.loop.setPaused(false);
        if (!world.isStopping()) {
            world.parts.posts.reopen();
        }
    }
}
