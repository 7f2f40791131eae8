/** Gives the replica's actors the game's own classes. */
@org.jspecify.annotations.NullMarked
package io.throng.client.internal.world;
