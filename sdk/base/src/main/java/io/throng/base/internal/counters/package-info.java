/** Counting what is refused, dropped or retried. */
@NullMarked
package io.throng.base.internal.counters;

import org.jspecify.annotations.NullMarked;
