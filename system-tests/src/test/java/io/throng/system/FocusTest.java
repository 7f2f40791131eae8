package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.Focus;
import io.throng.model.Level;
import io.throng.model.ServerFocus;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FocusTest {
    private final TestWorld world = TestWorld.of(Yard::new, Yard.SMALL);
    private final List<Yard.Shelf> row = new ArrayList<>(Yard.row(world, 40));
    private final TestClient alice = world.join();
    private final Focus own = alice.client().focus();
    private final ServerFocus servers = world.server().focus(alice.connection());

    @Test
    void aClientMovesItsViewpointFollowsAnActorAndComesBack() {
        own.viewFrom(new Vector3(200, 0, 0));
        assertThat(foreground()).containsExactly(19, 20, 21);
        assertThat(alice.own(Yard.Walker.class).level()).isEqualTo(Level.FOREGROUND);

        own.follow(alice.replicaOf(row.get(0)));
        row.get(0).movement.moveTo(304, 0, 0);
        assertThat(foreground()).containsExactly(1, 30, 31);

        own.resetViewpoint();
        assertThat(foreground()).containsExactly(2, 3, 4);
    }

    @Test
    void pinsTakeNoPlaceAndAreBounded() {
        row.subList(20, 36).forEach(shelf -> own.pin(alice.replicaOf(shelf)));
        assertThat(foreground()).hasSize(3 + Focus.MAX_PINS).contains(1, 2, 3, 21, 36);
        assertThatThrownBy(() -> own.pin(alice.replicaOf(row.get(39)))).hasMessageContaining("16 others");

        own.unpin(alice.replicaOf(row.get(20)));
        world.server().destroy(row.remove(35));
        assertThat(foreground()).hasSize(17).doesNotContain(21);
        assertThat(own.pinned()).hasSize(14);
    }

    @Test
    void aPinDoesNotPassToItsSlotsNextTenant() {
        servers.pin(row.get(39));
        world.settle();
        world.server().destroy(row.remove(39));
        world.tick();
        row.add(Yard.shelfAt(world, 400));

        assertThat(foreground()).containsExactly(1, 2, 3);
    }

    @Test
    void hidingEndsAClientsPinAndFollowButNotTheServersPin() {
        own.follow(alice.replicaOf(row.get(19)));
        own.pin(alice.replicaOf(row.get(38)));
        servers.pin(row.get(39));
        assertThat(foreground()).containsExactly(19, 20, 21, 39, 40);

        hideAndShow(List.of(row.get(19), row.get(38), row.get(39)));

        assertThat(foreground()).containsExactly(1, 2, 3, 40);
        assertThat(own.pinned()).isEmpty();
    }

    @Test
    void anObjectThatHasEndedPlayDoesNotDisturbThePinOfItsSuccessor() {
        Yard.Shelf ended = alice.replicaOf(row.get(39));
        hideAndShow(List.of(row.get(39)));
        own.pin(alice.replicaOf(row.get(39)));

        own.pin(ended);
        own.unpin(ended);

        assertThat(foreground()).containsExactly(1, 2, 3, 40);
    }

    @Test
    void theServersViewpointWinsAndItsPinsAreAdded() {
        own.viewFrom(new Vector3(200, 0, 0));
        own.pin(alice.replicaOf(row.get(38)));
        servers.viewFrom(new Vector3(100, 0, 0));
        servers.pin(row.get(39));
        assertThat(foreground()).containsExactly(9, 10, 11, 39, 40);

        servers.resetViewpoint();
        assertThat(foreground()).containsExactly(19, 20, 21, 39, 40);
    }

    @Test
    void theServerCanForbidBoth() {
        own.viewFrom(new Vector3(200, 0, 0));
        own.pin(alice.replicaOf(row.get(38)));
        servers.allowViewpoint(false);
        assertThat(foreground()).containsExactly(1, 2, 3, 39);

        servers.allowPins(false);
        assertThat(foreground()).containsExactly(1, 2, 3);
    }

    @Test
    void aViewpointThatIsNowhereIsRefusedAndOneThatIsFarOffIsHarmless() {
        assertThatThrownBy(() -> own.viewFrom(new Vector3(Double.NaN, 0, 0))).hasMessageContaining("NaN");
        assertThatThrownBy(() -> own.follow(alice.world().gameState(Yard.Weather.class)))
                .hasMessageContaining("no movement");

        own.viewFrom(new Vector3(1e300, -1e300, 1e300));

        assertThat(foreground()).hasSize(3);
    }

    @Test
    void aTypesMinimumLevelHoldsHoweverFar() {
        Yard.Beacon beacon = world.server().spawn(Yard.Beacon.class, far -> far.movement.moveTo(9000, 0, 0));
        world.settle();

        assertThat(alice.replicaOf(beacon).level()).isEqualTo(Level.MIDGROUND);
    }

    @Test
    void crossingABoundaryBackAndForthUnderLossReportsEachLevelOnceWithCurrentValues() {
        alice.link().loss(0.15).delay(Duration.ofMillis(40), Duration.ofMillis(30));
        Yard.Shelf shelf = row.get(39);
        Yard.Shelf copy = alice.replicaOf(shelf);
        List<Level> expected = new ArrayList<>(List.of(Level.BACKGROUND));
        for (int crossing = 1; crossing <= 20; crossing++) {
            Level level = crossing % 2 == 1 ? Level.FOREGROUND : Level.MIDGROUND;
            shelf.tag.set(crossing);
            shelf.label.set("crossing " + crossing);
            shelf.movement.moveTo(level == Level.FOREGROUND ? 5 : 75, 0, 0);
            world.runUntil("it crosses", () -> copy.level() == level);
            expected.add(level);

            assertThat(copy.tag.isCurrent()).isEqualTo(level == Level.FOREGROUND);
            if (copy.tag.isCurrent()) {
                assertThat(copy.tag.get()).isEqualTo(crossing);
                assertThat(copy.label.get()).isEqualTo("crossing " + crossing);
            }
            world.run(Duration.ofSeconds(2));
        }

        assertThat(copy.levels)
                .endsWith(expected.subList(1, 21).toArray(Level[]::new))
                .hasSizeLessThan(23);
    }

    private void hideAndShow(List<Yard.Shelf> shelves) {
        shelves.forEach(world.server()::hide);
        world.settle();
        shelves.forEach(world.server()::show);
        world.settle();
    }

    /** The shelves in the foreground, numbered from 1. */
    private List<Integer> foreground() {
        world.settle();
        return IntStream.range(0, row.size())
                .filter(i -> alice.replicaOf(row.get(i)).level() == Level.FOREGROUND)
                .mapToObj(i -> i + 1)
                .toList();
    }
}
