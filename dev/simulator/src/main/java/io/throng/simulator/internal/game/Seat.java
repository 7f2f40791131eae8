package io.throng.simulator.internal.game;

import io.throng.model.Vector3;

/**
 * The value of a rider's movement. A copy can tell only what it rides on, so it reads as a seat with no offset.
 *
 * @param parentId 0 on a client that does not hold the parent
 */
public record Seat(long parentId, Vector3 offset, double yaw) {}
