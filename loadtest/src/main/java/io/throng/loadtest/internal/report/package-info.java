/** Writes a load test's results as JSON, a web page, histogram files and a table for the terminal. */
@NullMarked
package io.throng.loadtest.internal.report;

import org.jspecify.annotations.NullMarked;
