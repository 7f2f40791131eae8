/** Rate limits, and how long each process waits for another. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.limits;
