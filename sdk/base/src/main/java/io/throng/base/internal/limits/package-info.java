/** Rate limits, and how long each process waits for another. */
@NullMarked
package io.throng.base.internal.limits;

import org.jspecify.annotations.NullMarked;
