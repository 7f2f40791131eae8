package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.client.Crowd;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ActorTypes;
import io.throng.model.BooleanProperty;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.RotationAxes;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttachmentTest implements GameMode {
    static final class Ship extends MorpheusActor {
        final Movement movement =
                movement(RotationAxes.YAW_PITCH_ROLL).attachable().rewindable();
    }

    static final class Sailor extends MorpheusActor {
        final Movement movement = movement().clientAuthority().attachable().onChange(old -> this.moves++);
        final BooleanProperty isWaving = booleanProperty("isWaving").clientAuthority();
        int moves;
    }

    private Runnable onTick = () -> {};
    private final TestWorld world = TestWorld.of(() -> this, WorldSettings.STANDARD.withPlaces(3, 10));
    private final Ship ship = world.server().spawn(Ship.class, each -> each.movement.moveTo(100, 0, 0));
    private final Ship boat = world.server().spawn(Ship.class);
    private final TestClient ada = world.join();
    private final TestClient bob = world.join();
    private final Sailor sailor = ada.onServer(Sailor.class);

    @Override
    public void declare(ActorTypes types) {
        types.add(Ship.class, Ship::new).player(Sailor.class, Sailor::new);
    }

    @Override
    public void tick(ServerWorld server, double seconds) {
        onTick.run();
    }

    @Test
    void aRiderFollowsAChainOfParentsOnEverySide() {
        boat.movement.attachTo(ship.movement, new Vector3(10, 0, 0), 90);
        sailor.movement.attachTo(boat.movement, new Vector3(2, 0, 1), 0);
        ship.movement.face(90);
        world.settle();

        for (Sailor copy : List.of(sailor, ada.own(Sailor.class), bob.replicaOf(sailor))) {
            assertNear(copy.movement.position(), 98, 10, 1);
            assertThat(Math.abs(copy.movement.yaw())).isCloseTo(180, within(0.01));
            assertThat(copy.movement.parent().orElseThrow().id()).isEqualTo(boat.id());
        }
        assertThat(world.server().near(new Vector3(98, 10, 1), 1, Sailor.class)).containsExactly(sailor);
    }

    @Test
    void pitchRaisesWhatIsAheadAndRollWhatIsToTheLeft() {
        boat.movement.attachTo(ship.movement, new Vector3(10, 0, 0), 0);
        ship.movement.rotate(0, 30, 0);
        assertNear(boat.movement.position(), 108.66, 0, 5);

        boat.movement.attachTo(ship.movement, new Vector3(0, 10, 0), 90);
        ship.movement.rotate(0, 0, 30);
        assertNear(boat.movement.position(), 100, 8.66, 5);
        assertThat(boat.movement.pitch()).isCloseTo(30, within(0.01));
    }

    @Test
    void ridersCostNoMovementBandwidthAndAreDrawnOnTheirParent() {
        List<Ship> cargo = Stream.generate(() -> world.server().spawn(Ship.class))
                .limit(1000)
                .toList();
        onTick = () -> ship.movement.moveTo(ship.movement.x() + 0.3, 0, 0);
        long alone = bytesOverTwoSeconds();
        Crowd crowd = bob.client().crowd();

        cargo.forEach(each -> each.movement.attachTo(ship.movement, new Vector3(0, 3.2, 0), 0));
        long loaded = bytesOverTwoSeconds();

        assertThat(loaded).isLessThan(alone + 800);
        double now = bob.world().time();
        Vector3 carrier = crowd.pose(bob.replicaOf(ship), now).position();
        float[] poses = new float[crowd.count() * Crowd.STRIDE];
        crowd.fill(now, poses);
        assertThat(IntStream.range(0, crowd.count())
                        .filter(i -> new Vector3(poses[6 * i], poses[6 * i + 1] - 3.2, 0).distanceTo(carrier) < 0.01))
                .hasSize(1000);
    }

    @Test
    void aClientsOwnWritesDoNotMoveItWhileItRidesAndDoAgainOnceItsParentIsDestroyed() {
        Sailor own = ada.own(Sailor.class);
        ada.link().delay(Duration.ofMillis(75), Duration.ZERO);
        sailor.movement.attachTo(ship.movement, new Vector3(1, 0, 0), 0);
        for (int i = 0; i < 30; i++) {
            own.movement.moveTo(i, i, 0);
            world.tick();
        }
        assertNear(sailor.movement.position(), 101, 0, 0);

        world.server().destroy(ship);
        world.settle();
        assertNear(own.movement.position(), 101, 0, 0);
        own.movement.moveTo(102, 0, 0);
        world.settle();

        assertThat(sailor.movement.isAttached()).isFalse();
        assertNear(bob.replicaOf(sailor).movement.position(), 102, 0, 0);
    }

    @Test
    void aRiderIsRankedAndRewoundWhereItsParentIs() {
        IntStream.range(0, 20)
                .forEach(i -> world.server().spawn(Ship.class, each -> each.movement.moveTo(5 + i, 0, 0)));
        boat.movement.attachTo(ship.movement, Vector3.ZERO, 0);
        onTick = () -> ship.movement.moveTo(100 + world.server().time(), 0, 0);
        world.run(Duration.ofSeconds(4));

        assertThat(bob.replicaOf(boat).level()).isEqualTo(Level.BACKGROUND);
        double then = world.server().time() - 0.51;
        assertNear(boat.movement.poseAt(then).position(), 100 + then, 0, 0);
    }

    @Test
    void aCycleIsRefusedAndChangesNothing() {
        boat.movement.attachTo(ship.movement, Vector3.ZERO, 0);

        assertThatThrownBy(() -> ship.movement.attachTo(boat.movement, Vector3.ZERO, 0))
                .hasMessageContaining("ride on itself");

        assertThat(ship.movement.isAttached()).isFalse();
        assertThat(((GameWorld) world.server()).parts.counters.get(EngineCounter.ATTACHMENTS_REFUSED))
                .isOne();
    }

    @Test
    void aRiderIsNotRewoundAcrossItsParentsTeleport() {
        boat.movement.attachTo(ship.movement, new Vector3(1, 0, 0), 0);
        world.settle();
        ship.movement.teleport(500, 0, 0);
        world.tick();

        assertNear(boat.movement.poseAt(world.server().time() - 0.5 / 30).position(), 101, 0, 0);
    }

    @Test
    void aRiderThatPointsStraightUpKeepsItsParentsUp() {
        ship.movement.rotate(-22.5, -22.5, -90);
        boat.movement.attachTo(ship.movement, Vector3.ZERO, -112.5);
        sailor.movement.attachTo(ship.movement, new Vector3(0, 0, 2), 0);
        Vector3 aboveShip = sailor.movement.position();

        sailor.movement.attachTo(boat.movement, new Vector3(0, 0, 2), 0);

        assertThat(boat.movement.pitch()).isCloseTo(90, within(0.01));
        assertNear(sailor.movement.position(), aboveShip.x(), aboveShip.y(), aboveShip.z());
    }

    @Test
    void theServerIsNotToldThatAClientMovedWhatItsParentDid() {
        sailor.movement.attachTo(ship.movement, Vector3.ZERO, 0);
        ship.movement.moveTo(200, 0, 0);
        ada.own(Sailor.class).isWaving.set(true);
        world.settle();

        assertThat(sailor.isWaving.get()).isTrue();
        assertThat(sailor.moves).isZero();
    }

    private long bytesOverTwoSeconds() {
        world.run(Duration.ofSeconds(4));
        long before = bob.link().bytesToClient();
        world.run(Duration.ofSeconds(2));
        return bob.link().bytesToClient() - before;
    }

    private static void assertNear(Vector3 position, double x, double y, double z) {
        assertThat(position.distanceTo(new Vector3(x, y, z))).as("%s", position).isLessThan(0.02);
    }
}
