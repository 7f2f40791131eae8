/** The model: what the game has done, kept as plain values. It knows nothing of how Throng encodes or delivers them. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.truth;
