package io.throng.client;

import io.throng.model.MorpheusActor;
import io.throng.model.Pose;
import io.throng.model.World;

/**
 * Every actor that has movement, smoothed. Each is shown a little in the past, by a delay that suits its level and the
 * link, except that one which this client moves is shown where it is. Times are as {@link World#time} gives them.
 */
public interface Crowd {
    /** How many floats {@link #fill} writes for each actor. */
    int STRIDE = 6;

    int count();

    /** Indices hold until the next poll. */
    MorpheusActor actor(int index);

    /**
     * Writes x, y, z, yaw, pitch and roll for each actor in turn, and returns how many that was. It allocates nothing.
     * An angle may be up to a turn beyond 180 degrees either way.
     *
     * @throws IllegalArgumentException if the array is too short for {@link #count} of them
     */
    int fill(double time, float[] poses);

    /** @throws IllegalArgumentException if the actor has no movement, or is not alive on this client */
    Pose pose(MorpheusActor actor, double time);

    /** The game time at which the actor was where {@link #pose} shows it. */
    double shownTime(MorpheusActor actor, double time);
}
