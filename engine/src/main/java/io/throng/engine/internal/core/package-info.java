/**
 * Owns the ring buffer and the loop that reads it, and with them the timing of ticks, checkpoints and a clean stop.
 * Everything that changes the world enters through this one ring, except for the work that the game posts, and one thread handles it all.
 *
 * <pre>
 * gateways' input --+
 * ticks ------------+--&gt; ring --&gt; world --&gt; one feed for each gateway
 * tasks ------------+
 * </pre>
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.core;
