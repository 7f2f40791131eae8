/** What {@code scripts/bench} runs: every benchmark several times over, and the page of figures that comes of it. */
@org.jspecify.annotations.NullMarked
package io.throng.bench.internal;
