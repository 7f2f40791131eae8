package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Movement;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A gateway encodes moderate movement from packed poses and the rest from rows. No actor may show which it got. */
class FastActorTest {
    @ParameterizedTest
    @ValueSource(doubles = {0.1, 2.55, 2.56, 2.57, 40, 700})
    void everyPositionShownIsOneThatTheActorHad(double metresPerTick) {
        TestWorld world = TestWorld.of(Yard::new);
        Yard.Shelf shelf = world.server().spawn(Yard.Shelf.class);
        TestClient ada = world.join();
        ada.link().loss(0.3);
        Movement shown = ada.replicaOf(shelf).movement;
        Set<List<Long>> had = new HashSet<>(Set.of(centimetres(shelf.movement)));
        Set<List<Long>> seen = new HashSet<>();

        for (int tick = 0; tick < 300; tick++) {
            // It sprints, turns about, and dawdles, so that it keeps crossing between the two.
            double step = tick % 100 < 40 ? metresPerTick : tick % 100 < 70 ? -metresPerTick : 0.01;
            shelf.movement.moveTo(shelf.movement.x() + step, shelf.movement.y() - step, 0);
            had.add(centimetres(shelf.movement));
            world.tick();
            seen.add(centimetres(shown));
        }

        assertThat(had).containsAll(seen);
        assertThat(seen).hasSizeGreaterThan(80);
    }

    private static List<Long> centimetres(Movement movement) {
        return List.of(Math.round(movement.x() * 100), Math.round(movement.y() * 100));
    }
}
