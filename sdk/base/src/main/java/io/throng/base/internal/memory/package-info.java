/** Help for the processor's caches. */
@NullMarked
package io.throng.base.internal.memory;

import org.jspecify.annotations.NullMarked;
