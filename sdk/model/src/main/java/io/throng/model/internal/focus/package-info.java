/** A client's viewpoint and pins, as a game chooses them and as they travel. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.focus;
