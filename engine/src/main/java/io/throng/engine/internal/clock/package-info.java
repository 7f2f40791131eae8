/** Owns the world's time: the tick number, game time, and the order of calls within a tick. The world's thread only. */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.clock;
