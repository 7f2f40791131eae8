package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Movement;
import io.throng.model.internal.settings.Profile;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodebookTest {
    private final TestGame game = new TestGame();
    private final Simulation world = new Simulation(game, new EngineSettings(Profile.STANDARD.settings()), 1);
    private final List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway());
    private final List<TestGame.Crate> crates = TestGame.row(world, 1500);

    /** Each row is coded against earlier ones, so one read with the wrong codebook would be wrong to the end. */
    @Test
    void clientsOnBadPathsStayExactWhileCodebooksAreReplacedAndAGatewayDies() {
        List<SimClient> clients = IntStream.range(0, 4)
                .mapToObj(i -> world.connect(
                        gateways,
                        world.token("p" + i, "", 2),
                        game,
                        new Conditions(0.08 * i, 40_000_000L * i, 35_000_000L * i, 0.05)))
                .toList();
        // The crowd zigzags, and changes its stride every few seconds.
        game.onTick = server -> {
            for (int i = 0; i < crates.size(); i++) {
                Movement movement = crates.get(i).movement;
                double stride = 0.05 * (1 + server.tick() / 100);
                double heading = i + (server.tick() + i) / 20 % 2;
                movement.moveTo(
                        movement.x() + stride * Math.cos(heading), movement.y() + stride * Math.sin(heading), 0);
                movement.face(Math.toDegrees(heading));
            }
        };

        world.run(Duration.ofSeconds(12));
        gateways.get(1).kill();
        world.run(Duration.ofSeconds(8));
        game.onTick = server -> {};
        world.settle();

        assertThat(gateways.get(0).counters().get(GatewayCounter.CODEBOOKS_LEARNT))
                .as("enough for places to be reused")
                .isGreaterThan(4);
        assertThat(clients)
                .allSatisfy(client -> assertThat(client.client().disconnect()).isEmpty());
        assertThat(clients)
                .anySatisfy(client -> assertThat(client.client().link().moves()).isPositive());
        assertThat(world.mismatches()).isEmpty();
    }
}
