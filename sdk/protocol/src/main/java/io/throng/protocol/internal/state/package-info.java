/** The bit-packed state of actors: background pages and blocks of channels. */
@NullMarked
package io.throng.protocol.internal.state;

import org.jspecify.annotations.NullMarked;
