/** Packets, acknowledgements and bunches, over any transport that may lose, repeat or reorder them. */
@NullMarked
package io.throng.protocol.internal.packet;

import org.jspecify.annotations.NullMarked;
