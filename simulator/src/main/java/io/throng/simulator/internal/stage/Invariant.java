package io.throng.simulator.internal.stage;

import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.truth.Call;
import java.util.Optional;

/** One family of checks. Each method throws a {@link Violation} for what it finds. */
public interface Invariant extends Witness {
    /** A player has started to connect. */
    default void onConnect(Player player) {}

    /** The game is about to make this call. */
    default void onSend(Call call) {}

    default void afterStep() {}

    /** Once the faults have healed and the game is at rest: what has yet to come right, if anything. */
    default Optional<Violation> unsettled() {
        return Optional.empty();
    }
}
