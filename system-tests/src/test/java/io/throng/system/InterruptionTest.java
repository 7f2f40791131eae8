package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that stops polling, or goes, at an awkward moment. */
class InterruptionTest {
    /** Takes a tenth of a second over each admission. */
    private static final class Doorman implements GameMode {
        final TestGame game = new TestGame();
        int asked;

        @Override
        public void declare(ActorTypes types) {
            game.declare(types);
        }

        @Override
        public void admit(ServerWorld world, Admission request) {
            asked++;
            world.after(Duration.ofMillis(100), request::accept);
        }

        @Override
        public void join(ServerWorld world, Connection player) {
            game.join(world, player);
        }

        @Override
        public void leave(ServerWorld world, Connection player) {
            game.leave(world, player);
        }
    }

    @Test
    void twoUpdatesDeliveredInOnePollAreBothAppliedInOrder() {
        Simulation world = new TestGame().simulate();
        TestGame.Crate crate = TestGame.row(world, 1).get(0);
        SimClient alice = world.join("alice");
        world.settle();
        TestGame.Crate copy = alice.replicaOf(crate);

        alice.setPaused(true);
        crate.near.set(1);
        crate.far.set(1);
        crate.history.add(1);
        crate.ring.call("first");
        world.run(Duration.ofMillis(50));
        crate.near.set(2);
        crate.history.add(0, 2);
        crate.ring.call("second");
        world.run(Duration.ofMillis(50));
        assertThat(copy.near.get()).isZero();
        alice.client().poll();

        assertThat(copy.near.get()).isEqualTo(2);
        assertThat(copy.far.get()).isEqualTo(1);
        assertThat(copy.history.asList()).containsExactly(2, 1);
        assertThat(copy.log).containsExactly("begin 0", "first", "second");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClientThatGoesAtAnyPointOfHandshakeOrAdmissionLeavesNoActor(boolean saysGoodbye) {
        var doorman = new Doorman();
        var world = new Simulation(doorman, new EngineSettings(TestGame.small(500)), 1);
        int clients = 70;

        for (int steps = 0; steps < clients; steps++) {
            SimClient client = world.connect(
                    world.gateway(0), world.token("player-" + steps, ""), doorman, new Conditions(0, 10_000_000, 0, 0));
            for (int step = 0; step < steps; step++) {
                world.step();
            }
            if (!saysGoodbye) {
                client.setConditions(new Conditions(1, 0, 0, 0));
            }
            world.remove(client);
        }
        world.run(Duration.ofSeconds(11));

        assertThat(doorman.asked).as("some went in mid-handshake").isBetween(1, clients - 1);
        assertThat(doorman.game.left).as("some had been given an actor").isNotEmpty();
        assertThat(world.server().actorCount()).isZero();
        assertThat(world.server().connections()).isEmpty();
    }
}
