/**
 * Puts the engine's parts together, and shows them to a game as a world. Everything here and in those parts belongs to the world's thread.
 * Each part uses only those below it:
 *
 * <pre>
 * world
 * calls      levels
 * publishing persistence
 * players
 * actors
 * clock
 * </pre>
 */
@NullMarked
package io.throng.engine.internal.world;

import org.jspecify.annotations.NullMarked;
