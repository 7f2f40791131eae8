/** Sequence numbers that travel as their low bits. */
@NullMarked
package io.throng.protocol.internal.sequence;

import org.jspecify.annotations.NullMarked;
