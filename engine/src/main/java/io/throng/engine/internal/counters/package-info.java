/** Owns the names of the counters that only an engine has. */
@org.jspecify.annotations.NullMarked
package io.throng.engine.internal.counters;
