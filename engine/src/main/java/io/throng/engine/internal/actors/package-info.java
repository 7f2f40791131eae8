/**
 * Owns the actors: their ids and slots, their values, who owns each one, which ride on which, the index for finding
 * actors near a point, and the last second of poses for rewinding. {@link io.throng.engine.internal.actors.ActorTable}
 * is the way in. This package knows a player only as a {@link io.throng.model.Connection}.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.actors;
