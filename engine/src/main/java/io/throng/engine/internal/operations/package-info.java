/** Owns what other threads may ask of a game: posted work, admin routes and metrics. */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.operations;
