package io.throng.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.throng.model.Admission;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test kit runs the real server and clients on one thread, with a simulated clock and network. */
class GameTest {
    private final TestWorld world = TestWorld.of(Game::new);
    private final TestClient ada = world.join("ada");
    private final TestClient bob = world.join("bob");

    @Test
    void aCheerCountsOnceOnALossyLink() {
        ada.link().loss(0.2);
        Walker bobs = bob.own(Walker.class);

        ada.own(Walker.class).cheer.call(new Walker.Cheer(Optional.of(ada.replicaOf(bobs))));
        world.run(Duration.ofSeconds(2));

        assertEquals(1, bobs.fans.get());
        assertEquals("ada", bobs.lastFan);
    }

    @Test
    void aDistantWalkerIsSeenButCannotBeCheered() {
        Walker bobs = bob.own(Walker.class);
        bobs.movement.moveTo(500, 0, 0);
        world.run(Duration.ofSeconds(2));

        ada.own(Walker.class).cheer.call(new Walker.Cheer(Optional.of(ada.replicaOf(bobs))));
        world.run(Duration.ofSeconds(2));

        assertEquals(500, ada.replicaOf(bobs).movement.x(), 0.2);
        assertEquals(0, bobs.fans.get());
    }

    @Test
    void aSpectatorSeesEveryWalkerAndHasNone() {
        TestClient eve = world.connect("eve", Admission.ASKS_TO_SPECTATE, new Game());
        world.run(Duration.ofSeconds(2));

        assertEquals(Optional.empty(), eve.client().own(Walker.class));
        assertEquals(Game.EXTRAS + 2, eve.world().actorCount());
    }

    /** To prove that your game can be taken over, start some play, swap the engine on each of its ticks in turn, and check the outcome. */
    @ParameterizedTest(name = "after {0} ticks")
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void playCarriesOnWhenTheEngineCrashes(int ticks) {
        playAcross(world::crashEngine, ticks);
    }

    @ParameterizedTest(name = "after {0} ticks")
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void playCarriesOnAfterAHandover(int ticks) {
        playAcross(world::handOver, ticks);
    }

    private void playAcross(Runnable swap, int ticks) {
        world.addStandby();
        ada.link().delay(Duration.ofMillis(50), Duration.ZERO);
        Walker bobs = bob.own(Walker.class);
        Walker extra = world.server().actors(Walker.class).get(0);

        ada.own(Walker.class).cheer.call(new Walker.Cheer(Optional.of(ada.replicaOf(bobs))));
        for (int tick = 0; tick < ticks; tick++) {
            world.tick();
        }
        swap.run();
        world.run(Duration.ofSeconds(1));

        assertEquals(1, bobs.fans.get());
        assertEquals(Game.EXTRAS + 2, bob.world().actorCount());
        // The old engine's object keeps its last values, and current() finds the new engine's. The extra has strolled
        // for a second.
        assertEquals(3, world.current(extra).movement.position().distanceTo(extra.movement.position()), 0.5);
    }
}
