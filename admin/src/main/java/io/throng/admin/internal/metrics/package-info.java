/** Turns the readings that threads publish into Prometheus metrics. */
@org.jspecify.annotations.NullMarked
package io.throng.admin.internal.metrics;
