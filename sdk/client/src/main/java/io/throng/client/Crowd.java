package io.throng.client;

import io.throng.model.MorpheusActor;
import io.throng.model.Pose;
import io.throng.model.Vector3;
import io.throng.model.World;

/**
 * The smoothed poses of every actor that has movement. Each actor is shown a little in the past, by a delay that suits
 * its level and the link. An actor that this client moves or predicts is shown without delay. Times are as {@link
 * World#time} gives them.
 */
public interface Crowd {
    /** How many floats {@link #fill} writes for each actor. */
    int STRIDE = 6;

    int count();

    /** An index is valid until the next poll. */
    MorpheusActor actor(int index);

    /**
     * Writes x, y, z, yaw, pitch and roll for each actor, and returns the number of actors. It allocates nothing. An
     * angle may lie up to a full turn outside -180 to 180 degrees.
     *
     * @throws IllegalArgumentException if the array is too short for {@link #count} of them
     */
    default int fill(double time, float[] poses) {
        return fill(time, Vector3.ZERO, poses);
    }

    /**
     * As {@link #fill(double, float[])}, with positions relative to {@code origin}. A float is precise to a millimetre only within about
     * 8 km of zero, so in a larger world pass a point near the camera. The origin may change on every frame.
     */
    int fill(double time, Vector3 origin, float[] poses);

    /**
     * One actor's world pose, which is equally precise anywhere in the world.
     *
     * @throws IllegalArgumentException if the actor has no movement, or is not alive on this client
     */
    Pose pose(MorpheusActor actor, double time);

    /** The game time at which the actor was where {@link #pose} shows it. */
    double shownTime(MorpheusActor actor, double time);
}
