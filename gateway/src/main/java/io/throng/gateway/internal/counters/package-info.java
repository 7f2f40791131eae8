/** This module's counters. */
@NullMarked
package io.throng.gateway.internal.counters;

import org.jspecify.annotations.NullMarked;
