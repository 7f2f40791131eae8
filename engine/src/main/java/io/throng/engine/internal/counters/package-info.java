/** Owns the names of the counters that only an engine has. */
@NullMarked
package io.throng.engine.internal.counters;

import org.jspecify.annotations.NullMarked;
