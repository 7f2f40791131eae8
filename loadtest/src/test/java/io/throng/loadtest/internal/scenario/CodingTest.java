package io.throng.loadtest.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.arena.Arena;
import io.throng.client.ThrongClient;
import io.throng.client.internal.replica.ReplicaStats;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.types.Levels;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The bits that one actor's update takes in the {@code field} scenario, with its share of its page's or block's header. */
class CodingTest {
    private final Simulation world = new Simulation(
            new CrowdGame(new Workload(Scenario.FIELD, 10_000, 2, 1, null), Path.of("unused")),
            new EngineSettings(Profile.STANDARD.settings()),
            1);

    @Test
    void theGatewayLearnsHowTheCrowdMovesAndSoonTellsALateJoiner() {
        SimClient early = join("0");
        double[] unlearnt = bitsPerUpdate(early, 1);
        world.run(Duration.ofSeconds(12));
        SimClient late = join("1");
        world.run(Duration.ofSeconds(4));
        long bytes = late.bytesReceived();
        double[] learnt = bitsPerUpdate(late, 2);

        assertThat(unlearnt[0]).isGreaterThan(9);
        assertThat(learnt[0]).isLessThan(5.1);
        assertThat(learnt[1]).isLessThan(3.8);
        assertThat((late.bytesReceived() - bytes) * 8 / 2 / 1000).as("kbit/s").isLessThan(150);
    }

    private SimClient join(String index) {
        SimClient client = world.connect(
                world.gateway(0), world.token("bot" + index, index), new Arena(), new Conditions(0, 10_000_000, 0, 0));
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        return client;
    }

    /** Measures each level over the next {@code seconds}. */
    private double[] bitsPerUpdate(SimClient client, int seconds) {
        ReplicaStats stats = client.client().replica().stats();
        long[] bytes = Levels.ALL.stream().mapToLong(stats::bytes).toArray();
        long[] updates = Levels.ALL.stream().mapToLong(stats::updates).toArray();
        world.run(Duration.ofSeconds(seconds));
        return IntStream.range(0, Levels.COUNT)
                .mapToDouble(i -> 8.0
                        * (stats.bytes(Levels.ALL.get(i)) - bytes[i])
                        / (stats.updates(Levels.ALL.get(i)) - updates[i]))
                .toArray();
    }
}
