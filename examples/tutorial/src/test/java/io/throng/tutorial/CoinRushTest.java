package io.throng.tutorial;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import org.junit.jupiter.api.Test;

class CoinRushTest {
    @Test
    void onlyTheFinderSeesItsPurseGrow() {
        TestWorld world = TestWorld.of(CoinRush::new);
        TestClient ada = world.join();
        TestClient bob = world.join();
        ada.link().loss(0.2);
        Runner runner = ada.own(Runner.class);

        runner.movement.moveTo(199, 0, 0);
        world.settle();
        runner.grab.call(new Runner.Grab(ada.world().startupActor("far-coin", Coin.class)));
        world.settle();

        assertThat(runner.purse.get()).isEqualTo(5);
        assertThat(bob.replicaOf(runner).purse.get()).isZero();
        assertThat(bob.world().actors(Coin.class)).hasSize(1);
    }
}
