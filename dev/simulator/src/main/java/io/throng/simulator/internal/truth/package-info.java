/** The model: what the game has done, kept as plain values. It knows nothing of how Throng encodes or delivers them. */
@NullMarked
package io.throng.simulator.internal.truth;

import org.jspecify.annotations.NullMarked;
