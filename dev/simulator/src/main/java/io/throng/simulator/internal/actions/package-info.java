/** What the game and its players do. Each file is one family of moves, and records what it does in the model. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.actions;
