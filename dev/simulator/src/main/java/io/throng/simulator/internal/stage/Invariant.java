package io.throng.simulator.internal.stage;

import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.truth.Call;
import io.throng.simulator.internal.truth.Input;
import io.throng.simulator.internal.truth.Life;
import java.util.Optional;

/** One family of checks. Each method throws a {@link Violation} for what it finds. */
public interface Invariant extends Witness {
    /** A player has started to connect. */
    default void onConnect(Player player) {}

    /** The game is about to make this call. */
    default void onSend(Call call) {}

    /** The game is about to kick or ban this player, or it is connecting under a ban. */
    default void onExpulsion(Player player) {}

    /** The server is about to give this input to a kart that has no driver. */
    default void onServerInput(Input input) {}

    /** The game is about to hide this actor. */
    default void onHiding(Life life) {}

    /** The engine has published a tick, which no gateway has read yet. */
    default void onTickEnd() {}

    /** Another engine has the world as the last tick left it, and the model now refers to that engine's objects. */
    default void onTakeover(Takeover takeover) {}

    /** An engine is running a tick that a takeover undoes. See {@link Timeline}. */
    default void onUndoneTick(ServerWorld world) {}

    default void afterStep() {}

    /** Called once the faults have healed and the game is at rest. Returns what is still wrong, if anything. */
    default Optional<Violation> unsettled() {
        return Optional.empty();
    }
}
