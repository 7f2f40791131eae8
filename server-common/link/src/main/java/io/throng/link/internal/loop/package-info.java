/** Runs a duty cycle on a thread of its own. */
@org.jspecify.annotations.NullMarked
package io.throng.link.internal.loop;
