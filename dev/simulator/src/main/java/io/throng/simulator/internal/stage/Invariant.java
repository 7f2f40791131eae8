package io.throng.simulator.internal.stage;

import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Press;
import java.util.Optional;

/** One family of checks. Each method throws a {@link Violation} for what it finds. */
public interface Invariant extends Witness {
    /** A player has started to connect. */
    default void onConnect(Player player) {}

    /** The game is about to make this call. */
    default void onSend(Call call) {}

    /** The game is about to kick or ban this player, or it is connecting under a ban. */
    default void onSentence(Player player) {}

    /** The server is about to give this input to a kart that has no driver. */
    default void onServerInput(Press press) {}

    default void afterStep() {}

    /** Once the faults have healed and the game is at rest: what has yet to come right, if anything. */
    default Optional<Violation> unsettled() {
        return Optional.empty();
    }
}
