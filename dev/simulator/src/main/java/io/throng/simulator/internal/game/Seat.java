package io.throng.simulator.internal.game;

import io.throng.model.Vector3;

/**
 * The value of a rider's movement. An actor exposes only its parent, so a seat that is read from one has no offset.
 *
 * @param parentId 0 on a client that does not hold the parent
 */
public record Seat(long parentId, Vector3 offset, double yaw) {}
