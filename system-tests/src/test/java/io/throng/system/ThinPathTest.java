package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.packet.PacketLink;
import io.throng.system.TestGame.Avatar;
import io.throng.system.TestGame.Crate;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThinPathTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();

    @ParameterizedTest(name = "its gateway drains: {0}")
    @ValueSource(booleans = {false, true})
    void aPathThatIsThinnerThanAnAcknowledgementOnEveryTickStillGetsItsEvents(boolean isDraining) {
        var fast = new Simulation(game, new EngineSettings(Profile.HIGH_FIDELITY.settings()), 1);
        List<Crate> crates = TestGame.row(fast, 300);
        SimClient alice = fast.join("alice");
        Avatar own = alice.own(Avatar.class);
        alice.setLinkKbps(26);
        game.onTick = server -> {
            own.movement.face(server.tick());
            crates.forEach(crate -> crate.far.set(server.tick() * 7919 % 100_000));
        };
        if (isDraining) {
            fast.gateway(0).drain();
        }
        fast.run(Duration.ofSeconds(10));

        crates.get(0).label.set("x".repeat(2000));
        fast.run(Duration.ofSeconds(10));

        assertThat(alice.replicaOf(crates.get(0)).label.get()).hasSize(2000);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 48, 56, 64, 72, 80, 88, 96, 112, 128, 160})
    void aPageThatIsLargerThanThePathsQueueStillArrives(int kbps) {
        List<Crate> crates = TestGame.row(world, 1000);
        SimClient alice = world.connect(world.gateway(0), world.token("alice", ""), game, Conditions.PERFECT);
        world.settle();
        alice.setLinkKbps(kbps);
        var random = new SplittableRandom(1);
        game.onTick = server -> crates.forEach(crate -> {
            crate.far.set(random.nextInt(1_000_000));
            crate.movement.moveTo(random.nextInt(1000), random.nextInt(1000), random.nextInt(100));
            crate.movement.face(random.nextInt(360));
        });
        world.run(Duration.ofSeconds(5));

        game.onTick = server -> {};
        world.run(Duration.ofSeconds(25));

        PacketLink.Totals seen = alice.client().link().totals();
        assertThat(world.gateway(0).counters().get(ProtocolCounter.PACKETS_PRESUMED_LOST))
                .as("a packet that waits for the pacer is not taken for lost")
                .isLessThanOrEqualTo(seen.sentByPeer() - seen.arrived());
        assertThat(world.mismatches()).isEmpty();
    }
}
