package io.throng.simulator.internal.game;

import java.time.Duration;

/**
 * A call that says which view time it was sent with.
 *
 * @param attempt the number of its {@code Attempt}
 * @param isStrict whether it goes by the RPC that refuses a claim of over {@link #MAX_REWIND}
 */
public record Aim(int attempt, double claimed, boolean isStrict) {
    public static final Duration MAX_REWIND = Duration.ofMillis(600);
}
