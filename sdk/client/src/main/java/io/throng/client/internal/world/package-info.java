/** Gives the replica's actors the game's own classes. */
@NullMarked
package io.throng.client.internal.world;

import org.jspecify.annotations.NullMarked;
