/** This module's counters. */
@NullMarked
package io.throng.protocol.internal.counters;

import org.jspecify.annotations.NullMarked;
