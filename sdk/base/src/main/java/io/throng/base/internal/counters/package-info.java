/** The one catalogue of counters. */
@NullMarked
package io.throng.base.internal.counters;

import org.jspecify.annotations.NullMarked;
