/** Tests a game's server and clients together, on a simulated clock and network. Start at {@link io.throng.testkit.TestWorld}. */
@NullMarked
package io.throng.testkit;

import org.jspecify.annotations.NullMarked;
