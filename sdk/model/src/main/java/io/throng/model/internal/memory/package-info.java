/** Help for the processor's caches. */
@NullMarked
package io.throng.model.internal.memory;

import org.jspecify.annotations.NullMarked;
