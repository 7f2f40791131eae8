/**
 * The single-writer core. Everything that changes the world enters through one ring, and one thread handles it.
 *
 * <pre>
 * gateways' input --+
 * ticks ------------+--&gt; ring --&gt; world --&gt; one feed for each gateway
 * tasks ------------+
 * </pre>
 */
@NullMarked
package io.throng.engine.internal.core;

import org.jspecify.annotations.NullMarked;
