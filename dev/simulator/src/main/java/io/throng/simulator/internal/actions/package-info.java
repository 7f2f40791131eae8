/** What the game and its players do. Each file is one family of moves, and records what it does in the model. */
@NullMarked
package io.throng.simulator.internal.actions;

import org.jspecify.annotations.NullMarked;
