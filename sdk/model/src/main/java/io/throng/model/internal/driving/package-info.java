/** A driver's numbered inputs, on their way to the server's steps. */
@NullMarked
package io.throng.model.internal.driving;

import org.jspecify.annotations.NullMarked;
