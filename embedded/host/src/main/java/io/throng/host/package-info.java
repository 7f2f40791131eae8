/** Runs a game's server inside the game's own process. Start at {@link io.throng.host.ThrongHost}. */
@org.jspecify.annotations.NullMarked
package io.throng.host;
