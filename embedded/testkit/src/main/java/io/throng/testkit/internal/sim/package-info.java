/** The production engine, gateways and clients in one thread, on a simulated clock and network. */
@NullMarked
package io.throng.testkit.internal.sim;

import org.jspecify.annotations.NullMarked;
