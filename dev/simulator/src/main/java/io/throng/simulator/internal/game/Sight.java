package io.throng.simulator.internal.game;

import io.throng.model.World;
import io.throng.model.internal.settings.LevelSettings;
import java.util.function.LongPredicate;

/**
 * How closely one side's values can be expected to match the model's.
 *
 * @param metres how far off a coordinate may be
 * @param degrees how far off an angle may be
 * @param holds whether it holds the actor with this id
 */
public record Sight(double metres, double degrees, LongPredicate holds) {
    private static final double SLACK_METRES = 1e-6;
    /** An angle is stored in 16 bits before any level rounds it. */
    private static final double SLACK_DEGREES = 0.01;

    /** No rounding beyond that of storage, as when the server reads what a client wrote. */
    public static final Sight EXACT = new Sight(SLACK_METRES, SLACK_DEGREES, id -> true);

    /** Half a step of the level's precision. */
    public static Sight at(LevelSettings level, World world) {
        return new Sight(
                level.precisionCm() / 200 + SLACK_METRES,
                180.0 / (1 << level.angleBits()) + SLACK_DEGREES,
                id -> world.find(id).isPresent());
    }
}
