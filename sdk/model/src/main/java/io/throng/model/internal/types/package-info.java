/** Descriptions of actor types: all that a gateway or a tool needs to know about a game. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.types;
