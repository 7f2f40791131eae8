/** The game that the simulator plays: actor types with every kind of property and RPC, which report all that they see. */
@NullMarked
package io.throng.simulator.internal.game;

import org.jspecify.annotations.NullMarked;
