package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A gateway finds its sessions by seat, and gives a seat to another client once it is free. */
class SeatTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();

    @Test
    void aTokenWhoseSeatHasGoneToAnotherClientCanBeUsedAgain() {
        ConnectToken token = world.token("ada", "");
        SimClient ada = world.connect(world.gateway(0), token, game, Conditions.PERFECT);
        world.settle();
        ada.client().close();
        world.remove(ada);
        world.run(Duration.ofSeconds(1));
        SimClient bob = world.join("bob");

        SimClient again = world.connect(world.gateway(0), token, game, Conditions.PERFECT);
        world.settle();

        assertThat(game.left).containsExactly("ada");
        assertThat(again.own(TestGame.Avatar.class).status.get()).isEqualTo("ada");
        assertThat(bob.own(TestGame.Avatar.class).status.get()).isEqualTo("bob");
    }
}
