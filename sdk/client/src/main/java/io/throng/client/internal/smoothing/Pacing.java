package io.throng.client.internal.smoothing;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;

/** The delays and limits that a world's rates call for, in seconds. */
final class Pacing {
    /** A new channel has no update for a round trip after its opening. */
    private static final double MIN_CARRY_ON = 0.15;

    private static final double MAX_CARRY_ON = 0.25;

    final double tickSeconds;
    final double metresPerUnit;

    private final double[] delays = new double[Levels.COUNT];
    private final double[] carryOns = new double[Levels.COUNT];

    Pacing(ReplicationSettings settings) {
        tickSeconds = 1.0 / settings.tickHz();
        metresPerUnit = settings.metresPerUnit();
        for (Level level : Levels.ALL) {
            double period = 1.0 / settings.of(level).rateHz();
            carryOns[Levels.index(level)] = Math.max(MIN_CARRY_ON, Math.min(MAX_CARRY_ON, period));
            delays[Levels.index(level)] = switch (level) {
                // Enough to ride out one lost packet.
                case FOREGROUND -> period + tickSeconds;
                case MIDGROUND -> period + 2 * tickSeconds;
                // A page may wait a fifth of its period for room in a datagram.
                case BACKGROUND -> period * 1.2 + tickSeconds / 2;
            };
        }
    }

    /** Beside the link's lateness. */
    double delay(Level level) {
        return delays[Levels.index(level)];
    }

    /** How long an actor is extrapolated for. */
    double carryOn(Level level) {
        return carryOns[Levels.index(level)];
    }
}
