/** Tests a game's server and clients together, on a simulated clock and network. Start at {@link io.throng.testkit.TestWorld}. */
@org.jspecify.annotations.NullMarked
package io.throng.testkit;
