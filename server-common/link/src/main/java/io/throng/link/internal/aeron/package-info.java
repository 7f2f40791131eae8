/**
 * Carries chunks over Aeron. Every gateway publishes to the engine's one subscription and says where to answer it, and over
 * UDP proves the cluster's secret. The engine then adds a publication for that gateway alone, so one gateway's back
 * pressure touches no other.
 */
@org.jspecify.annotations.NullMarked
package io.throng.link.internal.aeron;
