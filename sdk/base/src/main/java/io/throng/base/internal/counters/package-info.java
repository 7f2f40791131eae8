/** Counting what is refused, dropped or retried. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.counters;
