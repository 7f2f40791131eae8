/** Help for the processor's caches. */
@NullMarked
package io.throng.protocol.internal.memory;

import org.jspecify.annotations.NullMarked;
