package io.throng.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.internal.counters.Counter;
import io.throng.testkit.TestGame.Crate;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PageDeliveryTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();

    @Test
    void aPageThatIsLargerThanThePathsQueueStillArrives() {
        List<Crate> crates = TestGame.row(world, 1000);
        SimClient alice = world.connect(world.gateway(0), world.token("alice", ""), game, Conditions.PERFECT);
        world.settle();
        alice.setLinkKbps(96);
        var random = new SplittableRandom(1);
        game.onTick = server -> crates.forEach(crate -> {
            crate.far.set(random.nextInt(1_000_000));
            crate.movement.moveTo(random.nextInt(1000), random.nextInt(1000), random.nextInt(100));
            crate.movement.face(random.nextInt(360));
        });
        world.run(Duration.ofSeconds(5));

        game.onTick = server -> {};
        long resentBefore = world.gateway(0).counters().get(Counter.PAGES_RESENT);
        world.run(Duration.ofSeconds(25));

        assertThat(world.mismatches()).isEmpty();
        assertThat(world.gateway(0).counters().get(Counter.PAGES_RESENT) - resentBefore)
                .as("a piece that waits for the path is not taken for lost")
                .isLessThan(20);
    }
}
