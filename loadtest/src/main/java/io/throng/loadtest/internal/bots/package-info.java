/** Thousands of clients on one thread, and what they measure. */
@NullMarked
package io.throng.loadtest.internal.bots;

import org.jspecify.annotations.NullMarked;
