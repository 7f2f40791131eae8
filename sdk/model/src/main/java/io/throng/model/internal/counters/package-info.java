/** The one catalogue of counters. */
@NullMarked
package io.throng.model.internal.counters;

import org.jspecify.annotations.NullMarked;
