/** Thousands of clients on one thread, and what they measure. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.bots;
