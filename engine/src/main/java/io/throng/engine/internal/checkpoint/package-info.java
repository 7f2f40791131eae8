/**
 * What outlives a run of the engine, and its file format. Values are kept as JSON, by name, so that a file depends
 * neither on the wire's codecs nor on the order of a game's declarations. Nothing here does I/O.
 */
@NullMarked
package io.throng.engine.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
