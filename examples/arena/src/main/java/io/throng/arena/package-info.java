/** A small game on the public API: players, a wandering crowd and a scoreboard. */
@NullMarked
package io.throng.arena;

import org.jspecify.annotations.NullMarked;
