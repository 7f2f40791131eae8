/** Turns the readings that threads publish into Prometheus metrics. */
@NullMarked
package io.throng.admin.internal.metrics;

import org.jspecify.annotations.NullMarked;
