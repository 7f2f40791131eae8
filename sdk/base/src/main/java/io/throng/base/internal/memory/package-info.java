/** Help for the processor's caches. */
@org.jspecify.annotations.NullMarked
package io.throng.base.internal.memory;
