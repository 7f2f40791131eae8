/** This module's counters. */
@org.jspecify.annotations.NullMarked
package io.throng.protocol.internal.counters;
