/** Sequence numbers that travel as their low bits. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.sequence;
