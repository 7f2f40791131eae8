package io.throng.simulator.internal.actions;

import io.throng.model.Focus;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.simulator.internal.game.Crate;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;
import java.util.Optional;

/** Moves players' viewpoints and pins, so that actors change level without moving. */
public final class Looking {
    private static final int MAX_PINS = 3;

    private final Stage stage;

    public Looking(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on(
                        "client-focus",
                        1.5,
                        () -> stage.anyPlayer(Player::canAct),
                        player -> refocus(player.client().focus(), player.world())),
                Move.on(
                        "server-focus",
                        0.5,
                        () -> stage.any(stage.server().connections(), each -> true),
                        connection -> refocus(stage.server().focus(connection), stage.server())));
    }

    private void refocus(Focus focus, World world) {
        Optional<Crate> crate = stage.any(world.actors(Crate.class), each -> true);
        switch (stage.random.nextInt(5)) {
            case 0 -> focus.viewFrom(new Vector3(stage.random.nextInt(-60, 60), stage.random.nextInt(-60, 60), 0));
            case 1 -> crate.ifPresent(focus::follow);
            case 2 -> {
                if (focus.pinned().size() == MAX_PINS) {
                    focus.unpin(focus.pinned().get(0));
                }
                crate.ifPresent(focus::pin);
            }
            default -> focus.resetViewpoint();
        }
    }
}
