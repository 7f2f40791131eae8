package io.throng.starter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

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
}
