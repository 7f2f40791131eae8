/** Packets, acknowledgements and bunches, over any transport that may lose, repeat or reorder them. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.packet;
