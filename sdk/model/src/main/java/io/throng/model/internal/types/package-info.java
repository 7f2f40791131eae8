/** Descriptions of actor types: all that a gateway or a tool needs to know about a game. */
@NullMarked
package io.throng.model.internal.types;

import org.jspecify.annotations.NullMarked;
