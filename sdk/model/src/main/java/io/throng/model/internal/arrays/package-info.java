/** A replicated array's elements, and the patches that carry their changes. */
@NullMarked
package io.throng.model.internal.arrays;

import org.jspecify.annotations.NullMarked;
