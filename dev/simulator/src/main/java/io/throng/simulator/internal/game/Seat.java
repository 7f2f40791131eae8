package io.throng.simulator.internal.game;

import io.throng.model.Pose;

/**
 * The value of a rider's movement.
 *
 * @param parentId 0 on a client that does not hold the parent, or for which the parent seems to ride on the rider
 * @param isOnFoot whether the rider walks on its parent, instead of being fixed to it
 */
public record Seat(long parentId, Pose local, boolean isOnFoot) {}
