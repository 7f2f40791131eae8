package io.throng.simulator.internal.run;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.simulator.internal.game.RandomGame;
import io.throng.simulator.internal.game.Witness;
import io.throng.simulator.internal.stage.Player;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The last phase of some seeds: the engine is killed, and another starts an empty world. The old model no longer applies. */
final class Restart {
    private static final String PROMISE = "restart";

    /** Counted from the new engine's start. Until then, a client cannot tell a dead engine from a paused one. */
    private static final Duration TOLD_WITHIN = Duration.ofSeconds(7);

    private final Stage stage;
    private final Runnable count;

    Restart(Stage stage) {
        this.stage = stage;
        count = stage.counts.checker("engine-restarts");
    }

    void play() {
        Simulation simulation = stage.simulation;
        List<Player> present = stage.present();

        simulation.engines().forEach(SimEngine::kill);
        simulation.run(Duration.ofMillis(stage.random.nextInt(8000)));
        simulation.restartEngine(new RandomGame(Witness.SERVER, new Witness() {}));
        simulation.run(TOLD_WITHIN);
        for (Player player : present) {
            Optional<Disconnect> why = player.client().disconnect();
            if (why.isEmpty() || why.get().reason() != DisconnectReason.SERVER_GONE) {
                throw new Violation(PROMISE, player + " was not told that the engine had gone: " + why);
            }
        }
        SimClient newcomer = simulation.connect(
                stage.hosts.get(0).gateway,
                simulation.token("1", RandomGame.data(1, "0")),
                new RandomGame(1, new Witness() {}),
                Conditions.PERFECT);
        simulation.runUntil(
                "a player joins the new world", () -> newcomer.client().state() == ThrongClient.State.PLAYING);
        // Settling fails if the newcomer holds any actor or value of the old world.
        simulation.settle();
        count.run();
    }
}
