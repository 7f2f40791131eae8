/** The world's time. The world's thread only. */
@NullMarked
package io.throng.engine.internal.clock;

import org.jspecify.annotations.NullMarked;
