/** This module's counters. */
@NullMarked
package io.throng.model.internal.counters;

import org.jspecify.annotations.NullMarked;
