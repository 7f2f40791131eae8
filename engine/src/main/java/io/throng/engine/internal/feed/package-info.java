/**
 * Owns the engine's side of each gateway's stream. It sends a gateway a snapshot and then every tick, fills the
 * gateway's cache of transfer payloads, passes its clients' input on, and cuts off a gateway that falls behind. The
 * world's thread only.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.feed;
