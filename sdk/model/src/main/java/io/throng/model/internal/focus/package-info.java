/** A client's viewpoint and pins, as a game chooses them and as they travel. */
@NullMarked
package io.throng.model.internal.focus;

import org.jspecify.annotations.NullMarked;
