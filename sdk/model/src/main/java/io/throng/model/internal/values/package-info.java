/** The shapes of values, and codecs between Java values and bits. */
@NullMarked
package io.throng.model.internal.values;

import org.jspecify.annotations.NullMarked;
