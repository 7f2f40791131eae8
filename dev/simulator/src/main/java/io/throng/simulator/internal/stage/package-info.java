/** What actions, faults and checks share: one seed's world, its players and gateways, its random numbers and its agenda. */
@org.jspecify.annotations.NullMarked
package io.throng.simulator.internal.stage;
