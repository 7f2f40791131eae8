/**
 * Owns the handling of RPCs and of clients' input. It checks each call and write from a client against authority, rate
 * limits and the game's own checks, and it decides which clients get each Client RPC and multicast.
 */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.calls;
