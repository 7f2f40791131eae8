/** A replicated array's elements, and the patches that carry their changes. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.arrays;
