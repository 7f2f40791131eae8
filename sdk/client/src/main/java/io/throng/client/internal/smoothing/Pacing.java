package io.throng.client.internal.smoothing;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;

/** How far in the past each level is shown, and for how long it is extrapolated. Times are in seconds. */
final class Pacing {
    /** A new channel has no update for a round trip after its opening. */
    private static final double MIN_EXTRAPOLATION = 0.15;

    private static final double MAX_EXTRAPOLATION = 0.25;

    private static final double SLOWED = 1.5;
    private static final double LONGEST_GAP = 8;
    private static final int GAPS_AVERAGED = 512;

    final double tickSeconds;
    final double metresPerUnit;

    private final double[] periods = new double[Levels.COUNT];
    /** The mean time between the samples of actors that are moving. */
    private final double[] gaps = new double[Levels.COUNT];
    /** The extra delay of each level whose samples come less often than its rate says. */
    private final double[] extraDelays = new double[Levels.COUNT];

    private final double[] delays = new double[Levels.COUNT];
    private final double[] extrapolations = new double[Levels.COUNT];

    Pacing(ReplicationSettings settings) {
        tickSeconds = 1.0 / settings.tickHz();
        metresPerUnit = settings.metresPerUnit();
        for (Level level : Levels.ALL) {
            double period = 1.0 / settings.of(level).rateHz();
            periods[Levels.index(level)] = period;
            gaps[Levels.index(level)] = period;
            extrapolations[Levels.index(level)] = Math.max(MIN_EXTRAPOLATION, Math.min(MAX_EXTRAPOLATION, period));
            delays[Levels.index(level)] = switch (level) {
                // The link's lateness is added to each of these, and covers jitter and loss.
                case FOREGROUND -> period + tickSeconds / 8;
                case MIDGROUND -> period + tickSeconds;
                // A page may wait a fifth of its period for room in a datagram.
                case BACKGROUND -> period * 1.2 + tickSeconds / 2;
            };
        }
    }

    /** The level's delay, not counting the link's lateness. */
    double delay(Level level) {
        return delays[Levels.index(level)] + extraDelays[Levels.index(level)];
    }

    /**
     * Counts the time between two samples of a moving actor. The delay changes only in large steps, because every actor
     * of the level has to ease into each change.
     */
    void onGap(Level level, double seconds) {
        int i = Levels.index(level);
        gaps[i] += (Math.min(seconds, Math.min(LONGEST_GAP, 4 * gaps[i])) - gaps[i]) / GAPS_AVERAGED;
        double wanted = gaps[i] > SLOWED * periods[i] ? 1.2 * (gaps[i] - periods[i]) : 0;
        if (Math.abs(wanted - extraDelays[i]) > gaps[i] / 5) {
            extraDelays[i] = wanted;
        }
    }

    /** How long an actor is extrapolated for. */
    double extrapolation(Level level) {
        return extrapolations[Levels.index(level)];
    }
}
