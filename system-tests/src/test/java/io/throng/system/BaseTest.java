package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.client.internal.link.AuthoredActor;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.world.GameWorld;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Move;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.RotationAxes;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Walking on a raft that sails in a circle at 5 m/s, with a round trip of 100 ms. */
class BaseTest implements GameMode {
    private static final Duration FRAME = Duration.ofMillis(16);
    private static final double FAR = 1000;
    private static final double DECK_METRES = 6;

    static final class Raft extends MorpheusActor {
        final Movement movement =
                movement(RotationAxes.YAW_PITCH_ROLL).attachable().walkable(DECK_METRES);
    }

    static final class Crate extends MorpheusActor {
        final Movement movement = movement(RotationAxes.YAW_PITCH_ROLL).attachable();
    }

    final class Hero extends MorpheusActor {
        final Movement movement = movement(RotationAxes.YAW_PITCH)
                .clientAuthority()
                .attachable()
                .rewindable()
                .vetMove(move -> moves.add(move) && move.metres() < 0.5)
                .onChange(old -> this.changes++);
        int changes;
    }

    private final List<Move> moves = new ArrayList<>();
    private final TestWorld world = TestWorld.of(() -> this, WorldSettings.STANDARD.withPlaces(4, 4));
    private final Raft raft = world.server().spawn(Raft.class, each -> each.movement.moveTo(FAR, 0, 0));
    private final TestClient ada = join();
    private final TestClient bob = join();
    private final Hero own = ada.own(Hero.class);
    private final Hero onServer = ada.onServer(Hero.class);

    @Override
    public void declare(ActorTypes types) {
        types.add(Raft.class, Raft::new).add(Crate.class, Crate::new).player(Hero.class, Hero::new);
    }

    @Override
    public void join(ServerWorld server, Connection player) {
        player.player(Hero.class).orElseThrow().movement.moveTo(FAR, 2, 0);
    }

    @Test
    void aStandingPlayerDoesNotSlideForANearViewerAndNeverLeavesTheDeckForADistantOne() {
        TestClient distant = join();
        distant.client().focus().viewFrom(Vector3.ZERO);
        IntStream.range(0, 20).forEach(i -> world.server().spawn(Crate.class));
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        world.settle();
        sail();

        for (int frame = 0; frame < 1000; frame++) {
            // A game may well write the position that it reads.
            own.movement.moveTo(own.movement.x(), own.movement.y(), 0);
            world.run(FRAME);
            assertThat(onDeck(ada).distanceTo(new Vector3(0, 2, 0))).isLessThan(0.001);
            assertThat(onDeck(bob).distanceTo(new Vector3(0, 2, 0))).isLessThan(0.02);
            assertThat(onDeck(distant).distanceTo(new Vector3(0, 2, 0))).isLessThan(0.25);
        }

        assertThat(bob.replicaOf(own).level()).isEqualTo(Level.FOREGROUND);
        assertThat(distant.replicaOf(own).level()).isEqualTo(Level.BACKGROUND);
        assertThat(own.movement.position()).isEqualTo(drawn(ada, own).position());
        assertThat(moves).as("only the step was a move").hasSize(1);
    }

    @Test
    void aPlayerStepsOnWalksAndStepsOffAMovingBaseWithinASpeedLimitAndWithoutAJump() {
        sail();
        // The raft comes round to where it started.
        world.run(Duration.ofSeconds(10));
        world.runUntil("the raft is back", () -> drawn(ada, raft).position().distanceTo(own.movement.position()) < 3);
        Vector3 last = drawn(bob, own).position();

        for (int frame = 0; frame < 300; frame++) {
            Vector3 before = own.movement.position();
            if (frame == 0) {
                own.movement.stepOnto(ada.replicaOf(raft).movement);
            } else if (frame == 200) {
                assertThat(onServer.movement.parent()).contains(raft);
                own.movement.stepOff();
            }
            assertThat(own.movement.position().distanceTo(before)).isLessThan(0.001);
            Vector3 local = own.movement.localPose().position();
            own.movement.moveLocal(local.x(), local.y() - 0.016, 0);
            world.run(FRAME);
            assertThat(drawn(bob, own).position().distanceTo(last))
                    .as("metres in frame %d, of which the raft's are 0.08", frame)
                    .isLessThan(0.16);
            last = drawn(bob, own).position();
        }

        world.settle();
        assertThat(counted(EngineCounter.WRITES_VETOED)).isZero();
        assertThat(onServer.movement.isAttached()).isFalse();
        assertThat(onServer.movement.position().distanceTo(own.movement.position()))
                .isLessThan(0.01);
        assertThat(moves.get(0).base()).contains(raft);
        assertThat(moves.get(0).local().position().distanceTo(Vector3.ZERO)).isLessThan(3.1);
    }

    @Test
    void nearAndRewindingUseWorldPositions() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        world.settle();
        sail();
        world.run(Duration.ofSeconds(5));

        assertThat(world.server().near(raft.movement.position(), 2.1, Hero.class))
                .containsExactly(onServer);
        double shown =
                bob.client().crowd().shownTime(bob.replicaOf(own), bob.world().time());
        assertThat(onServer.movement
                        .poseAt(shown)
                        .position()
                        .distanceTo(drawn(bob, own).position()))
                .isLessThan(0.04);
    }

    @Test
    void aPlayersBaseStaysInItsForegroundHoweverCrowdedTheDeckIs() {
        IntStream.range(0, 20)
                .forEach(i -> world.server().spawn(Crate.class, each -> each.movement.moveTo(FAR, 2.5, 0)));
        world.run(Duration.ofSeconds(3));
        assertThat(ada.replicaOf(raft).level()).isEqualTo(Level.BACKGROUND);

        own.movement.stepOnto(ada.replicaOf(raft).movement);
        world.settle();

        assertThat(ada.replicaOf(raft).level()).isEqualTo(Level.FOREGROUND);
    }

    @Test
    void turnsOnABaseAreRelativeToItAndReachTheServer() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        own.movement.rotate(30, 20, 0);
        world.settle();
        int changes = onServer.changes;
        raft.movement.face(90);
        world.settle();

        assertThat(onServer.movement.yaw()).isCloseTo(120, within(0.01));
        assertThat(onServer.movement.pitch()).isCloseTo(20, within(0.01));
        own.movement.face(0);
        world.settle();
        assertThat(onServer.movement.localPose().rotation().yaw()).isCloseTo(-90, within(0.01));
        assertThat(onServer.changes).isEqualTo(changes + 1);
    }

    @Test
    void aMoveBeyondTheDeckIsCorrected() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        for (int step = 1; step <= 30; step++) {
            own.movement.moveLocal(0, 2 + 0.2 * step, 0);
            world.run(Duration.ofMillis(200));
        }
        world.settle();

        assertThat(own.movement.localPose().position().y()).isCloseTo(DECK_METRES, within(0.001));
        assertThat(own.movement.isOnBase()).isTrue();
    }

    @Test
    void onlyALiveWalkableActorCanBeSteppedOnto() {
        Crate crate = world.server().spawn(Crate.class);
        world.settle();
        Raft copy = ada.replicaOf(raft);
        assertThatThrownBy(() -> own.movement.stepOnto(ada.replicaOf(crate).movement))
                .hasMessageContaining("walkable(metres)");

        world.server().destroy(raft);
        own.movement.stepOnto(copy.movement);
        world.settle();

        assertThat(own.movement.isAttached()).isFalse();
        assertThat(own.movement.position()).isEqualTo(new Vector3(FAR, 2, 0));
        assertThatThrownBy(() -> own.movement.stepOnto(copy.movement)).hasMessageContaining("not alive");
    }

    @Test
    void aClientCannotLeaveASeatEvenWithWritesThatWereOnTheirWay() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        onServer.movement.attachTo(raft.movement, new Vector3(1, 0, 0), 0);
        world.settle();

        own.movement.stepOff();
        own.movement.teleport(FAR + 1.1, 0, 0);
        own.movement.moveLocal(1.1, 0, 0);
        world.settle();

        for (Hero hero : List.of(own, onServer)) {
            assertThat(hero.movement.isOnBase()).isFalse();
            assertThat(hero.movement.localPose().position()).isEqualTo(new Vector3(1, 0, 0));
        }
    }

    @Test
    void whenItsBaseIsDestroyedAPlayerStaysWhereItWasAndWalksOn() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        world.settle();
        world.server().destroy(raft);
        for (int frame = 0; frame < 60; frame++) {
            world.run(FRAME);
            assertThat(drawn(bob, own).position().distanceTo(new Vector3(FAR, 2, 0)))
                    .isLessThan(0.01);
            assertThat(own.movement.position().distanceTo(new Vector3(FAR, 2, 0)))
                    .isLessThan(0.01);
        }

        own.movement.moveTo(FAR, 2.25, 0);
        world.settle();

        assertThat(bob.replicaOf(own).movement.y()).isCloseTo(2.25, within(0.001));
    }

    @Test
    void theServersOwnActorKeepsItsWorldPoseAsItStepsOntoATiltedBaseAndOff() {
        var random = new SplittableRandom(1);
        Crate crate = world.server().spawn(Crate.class);
        for (int trial = 0; trial < 200; trial++) {
            raft.movement.rotate(random.nextInt(360), random.nextInt(-80, 80), random.nextInt(360));
            crate.movement.moveTo(FAR + random.nextDouble(), random.nextDouble(), random.nextDouble());
            crate.movement.rotate(random.nextInt(-170, 170), random.nextInt(-60, 60), random.nextInt(-170, 170));
            Pose before = crate.movement.pose();

            crate.movement.stepOnto(raft.movement);
            Pose aboard = crate.movement.pose();
            crate.movement.stepOff();

            assertThat(List.of(aboard, crate.movement.pose()))
                    .usingRecursiveComparison()
                    .withEqualsForType((one, other) -> Math.abs(one - other) < 0.03, Double.class)
                    .isEqualTo(List.of(before, before));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void nobodyEverReadsOrDrawsARiderAwayFromItsParentWhicheverOfThemArrivesFirst(int seed) {
        var random = new SplittableRandom(seed);
        IntStream.range(0, 600)
                .forEach(i -> world.server().spawn(Crate.class, each -> each.movement.moveTo(FAR, 3 + i, 0)));
        List<TestClient> clients = new ArrayList<>(List.of(ada, bob));
        bob.client().focus().viewFrom(new Vector3(FAR, 500, 0));
        clients.forEach(each -> each.link().loss(0.2).delay(Duration.ofMillis(60), Duration.ofMillis(20)));

        for (int trip = 0; trip < 12; trip++) {
            Crate car = world.server().spawn(Crate.class, each -> each.movement.moveTo(FAR, 0, 0));
            onServer.movement.attachTo(car.movement, new Vector3(0, 2, 0), 0);
            if (trip % 4 == 1) {
                clients.add(world.connect("late-" + trip, "", this));
            }
            for (int frame = 0, frames = random.nextInt(5, 80); frame < frames + 20; frame++) {
                if (frame == frames) {
                    world.server().destroy(car);
                }
                world.run(FRAME);
                for (TestClient client : clients) {
                    client.world().find(own.id()).map(Hero.class::cast).ifPresent(copy -> {
                        assertThat(copy.movement.x()).isCloseTo(FAR, within(0.5));
                        assertThat(drawn(client, own).position().x()).isCloseTo(FAR, within(0.5));
                    });
                }
            }
        }
    }

    @Test
    void aClientCannotKeepGainingGroundByStepsThatClaimDifferentViewTimes() {
        sail();
        world.run(Duration.ofSeconds(1));
        AuthoredActor forged = forge();
        int[] fields = forged.values().fields;
        int parent = forged.values().type.parentField();
        List<Boolean> boarded = new ArrayList<>();

        for (int trick = 0; trick < 2; trick++) {
            // It steps onto the raft as that was 0.8 s ago, and then off it as it is now.
            double then = world.server().time() - 0.8;
            Vector3 local = relativeTo(raft.movement.poseAt(then), onServer.movement.position());
            fields[0] = (int) (100 * local.x());
            fields[1] = (int) (100 * local.y());
            fields[parent] = Poses.key(raft.id()) | Poses.WALKING;
            forged.markMoved(0, then);
            world.run(Duration.ofMillis(200));
            boarded.add(onServer.movement.isOnBase());
            fields[0] = (int) (100 * onServer.movement.x());
            fields[1] = (int) (100 * onServer.movement.y());
            fields[parent] = 0;
            forged.markMoved(0, world.server().time());
            world.run(Duration.ofMillis(200));
            assertThat(onServer.movement.isOnBase()).isFalse();
        }

        assertThat(boarded).containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anHonestPlayerGetsOffWhateverItsDelayWasWhenItBoardedAndWithOrWithoutTheCrowd(boolean drawsCrowd) {
        TestClient eve = world.join();
        Hero hers = eve.own(Hero.class);
        eve.link().delay(Duration.ofMillis(200), Duration.ZERO);
        if (drawsCrowd) {
            eve.client().crowd();
        }
        world.run(Duration.ofSeconds(10));
        hers.movement.stepOnto(eve.replicaOf(raft).movement);
        world.run(Duration.ofSeconds(1));
        eve.link().delay(Duration.ofMillis(10), Duration.ZERO);
        sail();
        world.run(Duration.ofSeconds(1));

        hers.movement.stepOff();
        world.settle();

        assertThat(eve.onServer(Hero.class).movement.isOnBase()).isFalse();
        assertThat(moves).hasSize(2).allMatch(move -> move.metres() < 0.2);
    }

    @Test
    void aPlayerFarFromTheMiddleOfATurningBaseIsDrawnAtASteadySpeed() {
        own.movement.stepOnto(ada.replicaOf(raft).movement);
        world.settle();
        onServer.movement.attachTo(raft.movement, new Vector3(25, 0, 0), 0);
        world.server()
                .every(
                        Duration.ofMillis(1),
                        () -> raft.movement.face(3 * world.server().time()));
        world.run(Duration.ofSeconds(3));

        for (int frame = 0; frame < 200; frame++) {
            Vector3 before = drawn(ada, own).position();
            world.run(FRAME);
            assertThat(drawn(ada, own).position().distanceTo(before) / 0.016)
                    .isCloseTo(25 * Math.toRadians(3), within(0.15));
        }
    }

    @Test
    void aPlayerThatTheServerPutsBeyondTheDeckCanWalkBackButNoFurtherOut() {
        onServer.movement.teleport(FAR, 8, 0);
        onServer.movement.stepOnto(raft.movement);
        world.settle();

        for (double y : new double[] {7.75, 8}) {
            own.movement.moveLocal(0, y, 0);
            world.settle();
            assertThat(own.movement.localPose().position().y()).isEqualTo(7.75);
        }
    }

    @Test
    void aClientCannotGiveItselfASeatOrAParentThatIsNoBase() {
        Crate crate = world.server().spawn(Crate.class, each -> each.movement.moveTo(FAR, 0, 0));
        AuthoredActor forged = forge();
        List<Integer> keys = List.of(
                Poses.key(raft.id()),
                Poses.key(crate.id()) | Poses.WALKING,
                Poses.key(own.id()) | Poses.WALKING,
                1,
                (1 << 30) - 1);

        for (int key : keys) {
            forged.values().fields[0] = 0;
            forged.values().fields[forged.values().type.parentField()] = key;
            forged.markMoved(0, world.server().time());
            world.run(Duration.ofMillis(400));
            assertThat(onServer.movement.isAttached()).isFalse();
        }

        assertThat(counted(EngineCounter.WRITES_VETOED)).isEqualTo(keys.size());
    }

    @Test
    void aMoveIsTakenInTheRightFrameEvenIfTheEngineNeverGotTheStepBeforeIt() {
        AuthoredActor forged = forge();
        forged.values().fields[0] = 0;
        forged.values().fields[forged.values().type.parentField()] = Poses.key(raft.id()) | Poses.WALKING;
        // The new writer starts on the base, as a client's does once a gateway has acknowledged its step.
        var runtime = (ClientRuntime) ada.client();
        runtime.link().writes().release(own.id());
        runtime.link().writes().author(own.id(), forged.values()).markMoved(0, 0);
        world.run(Duration.ofMillis(300));

        assertThat(onServer.movement.parent()).contains(raft);
        assertThat(onServer.movement.position()).isEqualTo(new Vector3(FAR, 2, 0));
    }

    @Test
    void aWalkerThatStepsOffJustAfterItsBasesTeleportIsNotRewoundAcrossIt() {
        onServer.movement.stepOnto(raft.movement);
        world.settle();
        raft.movement.teleport(0, 0, 0);
        onServer.movement.stepOff();
        world.tick();

        assertThat(onServer.movement
                        .poseAt(world.server().time() - 0.5 / 30)
                        .position()
                        .x())
                .isEqualTo(FAR);
    }

    /** Takes over the writing of Ada's actor, as a changed client could. */
    private AuthoredActor forge() {
        var runtime = (ClientRuntime) ada.client();
        runtime.link().writes().release(own.id());
        return runtime.link()
                .writes()
                .author(own.id(), runtime.replica().at(ActorId.slot(own.id())).foregroundValues());
    }

    private TestClient join() {
        TestClient client = world.join();
        client.link().delay(Duration.ofMillis(50), Duration.ZERO);
        client.client().crowd();
        world.run(Duration.ofSeconds(7));
        return client;
    }

    /** Sails a circle with a radius of 10 m. */
    private void sail() {
        world.server().every(Duration.ofMillis(1), () -> {
            double heading = Math.toRadians(raft.movement.yaw());
            raft.movement.moveTo(
                    raft.movement.x() + 5 * Math.cos(heading) / 30, raft.movement.y() + 5 * Math.sin(heading) / 30, 0);
            raft.movement.face(raft.movement.yaw() + Math.toDegrees(0.5 / 30));
        });
    }

    private static Pose drawn(TestClient client, MorpheusActor actor) {
        return client.client()
                .crowd()
                .pose(client.replicaOf(actor), client.world().time());
    }

    /** Where a client draws Ada, relative to where it draws the raft. */
    private Vector3 onDeck(TestClient client) {
        return relativeTo(drawn(client, raft), drawn(client, own).position());
    }

    private static Vector3 relativeTo(Pose deck, Vector3 hero) {
        double x = hero.x() - deck.position().x();
        double y = hero.y() - deck.position().y();
        double yaw = Math.toRadians(deck.rotation().yaw());
        return new Vector3(x * Math.cos(yaw) + y * Math.sin(yaw), y * Math.cos(yaw) - x * Math.sin(yaw), hero.z());
    }

    private long counted(EngineCounter counter) {
        return ((GameWorld) world.server()).parts.counters.get(counter);
    }
}
