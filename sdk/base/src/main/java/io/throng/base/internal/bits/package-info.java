/** Bit-level reading and writing, least significant bit first. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.bits;
