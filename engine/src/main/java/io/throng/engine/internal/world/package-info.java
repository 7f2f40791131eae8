/**
 * Owns the game's view of the server, and the order of work within a tick. It builds the engine's parts and presents
 * them as a {@link io.throng.model.ServerWorld}. Everything here and in those parts belongs to the world's thread. Each
 * part uses only those below it:
 *
 * <pre>
 * world
 * inspection
 * calls      levels
 * publishing persistence
 * players
 * actors
 * clock
 * </pre>
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.world;
