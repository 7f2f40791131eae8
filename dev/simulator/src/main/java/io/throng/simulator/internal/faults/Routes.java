package io.throng.simulator.internal.faults;

import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import java.util.List;

/** A client's path narrows, or its address changes. */
public final class Routes {
    private final Stage stage;

    public Routes(Stage stage) {
        this.stage = stage;
    }

    public List<Move> moves() {
        return List.of(
                Move.on("narrow-link", 0.25, stage::anyPlayer, this::narrow),
                Move.on("address-change", 0.3, stage::anyPlayer, player -> {
                    player.troubledNs = stage.simulation.nowNs();
                    player.simulated.changeAddress();
                }));
    }

    private void narrow(Player player) {
        player.isNarrow = true;
        player.simulated.setLinkKbps(stage.random.nextInt(32, 256));
        stage.agenda.remedyAfter(stage.random.nextInt(500, 8000), () -> {
            player.isNarrow = false;
            player.simulated.setLinkKbps(0);
        });
    }
}
