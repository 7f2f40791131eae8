/** The bit-packed state of actors: background pages and blocks of channels. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.state;
