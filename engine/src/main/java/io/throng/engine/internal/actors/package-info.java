/** The actors: their slots, values, owners, riders, positions and recent past. It knows a player only as a connection. */
@NullMarked
package io.throng.engine.internal.actors;

import org.jspecify.annotations.NullMarked;
