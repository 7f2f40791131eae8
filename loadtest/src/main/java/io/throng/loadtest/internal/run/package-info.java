/** Runs a load test from start to report. */
@NullMarked
package io.throng.loadtest.internal.run;

import org.jspecify.annotations.NullMarked;
