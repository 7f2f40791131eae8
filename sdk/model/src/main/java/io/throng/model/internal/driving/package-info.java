/** A driver's numbered inputs, on their way to the server's steps. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.driving;
