/** Runs a duty cycle on a thread of its own. */
@NullMarked
package io.throng.link.internal.loop;

import org.jspecify.annotations.NullMarked;
