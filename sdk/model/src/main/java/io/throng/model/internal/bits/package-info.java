/** Bit-level reading and writing, least significant bit first. */
@NullMarked
package io.throng.model.internal.bits;

import org.jspecify.annotations.NullMarked;
