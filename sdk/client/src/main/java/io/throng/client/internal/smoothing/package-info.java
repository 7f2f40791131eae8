/** Turns the samples of each actor's movement into a pose at any time. */
@NullMarked
package io.throng.client.internal.smoothing;

import org.jspecify.annotations.NullMarked;
