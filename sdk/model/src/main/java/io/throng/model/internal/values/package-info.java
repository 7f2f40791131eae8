/** The shapes of values, and codecs between Java values and bits. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.values;
