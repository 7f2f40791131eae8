/** Runs a game's server inside the game's own process. Start at {@link io.throng.host.ThrongHost}. */
@NullMarked
package io.throng.host;

import org.jspecify.annotations.NullMarked;
