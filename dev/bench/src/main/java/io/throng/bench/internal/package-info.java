/** What {@code scripts/bench} runs: every benchmark several times over, and the page of figures that comes of it. */
@NullMarked
package io.throng.bench.internal;

import org.jspecify.annotations.NullMarked;
