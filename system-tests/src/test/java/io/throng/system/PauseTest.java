package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pause is not a death. */
class PauseTest {
    private static final Duration PAUSE = Duration.ofSeconds(30);

    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();
    private final SimClient ada = world.join("ada");

    @ParameterizedTest(name = "engine: {0}, gateway: {1}")
    @CsvSource({"true, false", "false, true", "true, true"})
    void playersOutlastAServerThatStandsStill(boolean pausesEngine, boolean pausesGateway) {
        TestGame.Avatar avatar = ada.own(TestGame.Avatar.class);
        world.setEnginePaused(pausesEngine);
        world.gateway(0).setPaused(pausesGateway);
        avatar.ask.call(1);
        world.run(PAUSE);

        world.setEnginePaused(false);
        world.gateway(0).setPaused(false);
        world.run(Duration.ofSeconds(4));

        assertThat(ada.client().disconnect()).isEmpty();
        assertThat(game.left).isEmpty();
        assertThat(avatar.answered).containsExactly(1);
        assertThat(ada.client().world().time()).isCloseTo(world.server().time(), Offset.offset(0.1));
    }

    @Test
    void aBusyGameStaysInForFiveMinutesAndNoLonger() {
        ada.setBusy(true);
        world.run(Duration.ofSeconds(290));
        ada.setBusy(false);
        world.settle();
        assertThat(ada.client().disconnect()).isEmpty();
        assertThat(game.left).isEmpty();

        ada.setBusy(true);
        world.run(Duration.ofSeconds(305));
        assertThat(game.left).containsExactly("ada");
    }

    @Test
    void aBusyGameWhoseEventsPileUpResumesWithANewRoster() {
        TestGame.Crate crate = TestGame.row(world, 1).get(0);
        world.settle();
        ada.setBusy(true);
        world.run(Duration.ofSeconds(3));
        game.onTick = server -> crate.ring.call("a".repeat(50_000));
        world.runUntil(
                "it is suspended", () -> world.gateway(0).counters().get(GatewayCounter.SESSIONS_SUSPENDED) == 1);
        game.onTick = server -> crate.near.set(7);
        world.run(PAUSE);

        ada.setBusy(false);
        world.settle();

        assertThat(ada.replicaOf(crate).near.get()).isEqualTo(7);
        assertThat(game.left).isEmpty();
    }

    @Test
    void aClientWhoseProcessHasGoneLeavesAfterTenSeconds() {
        ada.setPaused(true);
        world.run(Duration.ofSeconds(11));

        assertThat(game.left).containsExactly("ada");
    }
}
