/** The game that the simulator plays: actor types with every kind of property and RPC, which report all that they see. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.game;
