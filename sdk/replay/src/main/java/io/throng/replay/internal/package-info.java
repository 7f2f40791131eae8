/** The arguments of the RPCs on a player's port. */
@org.jspecify.annotations.NullMarked
package io.throng.replay.internal;
