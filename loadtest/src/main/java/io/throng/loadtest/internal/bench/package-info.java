/** What {@code scripts/bench} runs: every benchmark several times over, and the page of figures that comes of it. */
@NullMarked
package io.throng.loadtest.internal.bench;

import org.jspecify.annotations.NullMarked;
