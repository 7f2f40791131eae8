/** This module's counters. */
@org.jspecify.annotations.NullMarked
package io.throng.model.internal.counters;
