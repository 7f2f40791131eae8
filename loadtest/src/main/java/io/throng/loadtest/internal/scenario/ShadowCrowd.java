package io.throng.loadtest.internal.scenario;

import io.throng.loadtest.internal.motion.Motion;
import java.util.List;

/**
 * The motions of the engine's first actors, on an engine that does not run the world yet. A motion depends only on the seed and the
 * tick, so it is worked out again here and need not be copied. Keeping up as the run goes leaves few ticks to work out during a
 * takeover, however long the run has been. Any thread.
 */
final class ShadowCrowd {
    private final List<Motion> motions;
    private final double tickSeconds;
    private int tick;
    private boolean isTaken;

    ShadowCrowd(List<Motion> motions, int tickHz) {
        this.motions = motions;
        tickSeconds = 1.0 / tickHz;
    }

    synchronized void advanceTo(int next) {
        for (; !isTaken && tick < next; tick++) {
            motions.forEach(motion -> motion.advance(tickSeconds));
        }
    }

    /** Gives the motions as they are after {@code lastTick}. From then on they are the caller's. */
    synchronized List<Motion> take(int lastTick) {
        advanceTo(lastTick);
        isTaken = true;
        return motions;
    }
}
