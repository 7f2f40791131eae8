/** What actions, faults and checks share: one seed's world, its players and gateways, its random numbers and its agenda. */
@NullMarked
package io.throng.simulator.internal.stage;

import org.jspecify.annotations.NullMarked;
