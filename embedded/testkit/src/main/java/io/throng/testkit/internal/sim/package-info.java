/** The production engine, gateways and clients in one thread, on a simulated clock and network. */
@org.jspecify.annotations.NullMarked
package io.throng.testkit.internal.sim;
