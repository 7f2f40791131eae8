/** This module's counters. */
@org.jspecify.annotations.NullMarked
package io.throng.gateway.internal.counters;
