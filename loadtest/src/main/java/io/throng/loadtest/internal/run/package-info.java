/** Runs a load test from start to report. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.run;
