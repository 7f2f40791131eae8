/** Bit-level reading and writing, least significant bit first. */
@NullMarked
package io.throng.base.internal.bits;

import org.jspecify.annotations.NullMarked;
