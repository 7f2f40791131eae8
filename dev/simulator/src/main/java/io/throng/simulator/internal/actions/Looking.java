package io.throng.simulator.internal.actions;

import io.throng.model.Focus;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.truth.Life;
import io.throng.simulator.internal.truth.Outlook;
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
                                () -> stage.anyPlayer(Player::canWatch),
                                player -> refocus(
                                        player, player.number, player.client().focus(), player.world()))
                        .byClients(),
                Move.on(
                        "server-focus",
                        0.5,
                        () -> stage.any(
                                stage.players, player -> player.openConnection().isPresent()),
                        player -> refocus(
                                player,
                                Witness.SERVER,
                                stage.server().focus(player.openConnection().orElseThrow()),
                                stage.server())));
    }

    private void refocus(Player player, int side, Focus focus, World world) {
        Optional<Life> target =
                stage.anyMover(life -> world.find(life.actor().id()).isPresent());
        Optional<MorpheusActor> copy =
                target.flatMap(life -> world.find(life.actor().id()));
        switch (stage.random.nextInt(5)) {
            case 0 -> {
                var point = new Vector3(stage.random.nextInt(-60, 60), stage.random.nextInt(-60, 60), 0);
                player.outlook.choose(side, new Outlook.Choice(point, null));
                focus.viewFrom(point);
            }
            case 1 -> {
                target.ifPresent(life -> player.outlook.choose(side, new Outlook.Choice(null, life)));
                copy.ifPresent(focus::follow);
            }
            case 2 -> {
                if (focus.pinned().size() == MAX_PINS) {
                    focus.unpin(focus.pinned().get(0));
                }
                target.ifPresent(player.outlook.everPinned::add);
                copy.ifPresent(focus::pin);
            }
            default -> {
                player.outlook.choose(side, Outlook.Choice.DEFAULT);
                focus.resetViewpoint();
            }
        }
    }
}
