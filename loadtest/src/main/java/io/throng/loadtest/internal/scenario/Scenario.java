package io.throng.loadtest.internal.scenario;

import io.throng.arena.Arena;
import io.throng.arena.Stroll;
import io.throng.base.internal.memory.Hot;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.motion.Motion;
import java.util.Locale;
import java.util.SplittableRandom;

/** The synthetic workloads. */
public enum Scenario {
    /** A square with 16 m² for each actor. */
    FIELD,
    /** Everyone inside a disc of 20 m radius, and a tenth standing on one exact point. */
    HUDDLE,
    /** The field, while bots and the engine's actors come and go. */
    CHURN,
    /** The field, while a large recording goes to every bot and plays twice. */
    REPLAY,
    /** The field, with performers, team chat, and waves of gestures. */
    CONCERT,
    /** The field, while every bot shoots, and once a tenth of the actors are destroyed together. */
    BATTLE,
    /** The field, while one gateway fails halfway through. */
    FAILOVER,
    /** The field, while a new engine process takes over halfway through, as in an upgrade. */
    HANDOVER,
    /** The field, while the engine fails halfway through and its standby takes over. */
    TAKEOVER;

    private static final double HUDDLE_RADIUS = 20;

    public boolean changesEngine() {
        return this == HANDOVER || this == TAKEOVER;
    }

    public Crowd crowd(int actors, long seed) {
        Stroll.Ground ground = this == HUDDLE
                ? new Stroll.Ground(true, HUDDLE_RADIUS)
                : Stroll.Ground.squareFor(actors, Arena.SQUARE_METRES_EACH);
        return index -> this == HUDDLE && index % 10 == 3
                ? new Standing()
                : new Strolling(new Stroll(ground, new SplittableRandom(seed * 1_000_003 + index).split()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private record Standing(double x, double y, double z, double yaw) implements Motion {
        Standing() {
            this(0, 0, 0, 0);
        }

        @Override
        public void advance(double seconds) {}
    }

    private record Strolling(@Hot Stroll stroll) implements Motion {
        @Override
        public void advance(double seconds) {
            stroll.advance(seconds);
        }

        @Override
        public double x() {
            return stroll.x();
        }

        @Override
        public double y() {
            return stroll.y();
        }

        @Override
        public double z() {
            return stroll.z();
        }

        @Override
        public double yaw() {
            return stroll.yaw();
        }
    }
}
