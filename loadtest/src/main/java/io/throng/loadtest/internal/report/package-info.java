/** Writes a load test's results as JSON, a web page, histogram files and a table for the terminal. */
@org.jspecify.annotations.NullMarked
package io.throng.loadtest.internal.report;
