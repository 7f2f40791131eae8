/** This module's counters. */
@NullMarked
package io.throng.engine.internal.counters;

import org.jspecify.annotations.NullMarked;
