/** The arguments of the RPCs on a player's port. */
@NullMarked
package io.throng.replay.internal;

import org.jspecify.annotations.NullMarked;
