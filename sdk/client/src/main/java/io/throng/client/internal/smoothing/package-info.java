/** Turns the samples of each actor's movement into a pose at any time. */
@org.jspecify.annotations.NullMarked
package io.throng.client.internal.smoothing;
