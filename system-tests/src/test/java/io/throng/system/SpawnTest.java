package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.client.ThrongClient;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.values.ActorId;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpawnTest {
    private final Yard server = new Yard();
    private final Yard hers = new Yard();
    private final TestWorld world = TestWorld.of(() -> server, Yard.SMALL);

    @Test
    void aSpawnBeginsPlayAtItsProperLevelAndPrecisionOnAnyTick() {
        Yard.row(world, 30);
        TestClient alice = hers.join(world);
        world.settle();
        List<String> seen = new ArrayList<>();
        hers.onShelfBegins = shelf -> seen.add(String.format(
                Locale.ROOT,
                "%s %.2f %.1f %.1f",
                shelf.level(),
                shelf.movement.x(),
                shelf.movement.yaw(),
                shelf.scale.get().z()));

        for (int tick = 0; tick < 12; tick++) {
            List<Yard.Shelf> spawned = Stream.of(1.23, 51.23, 901.23)
                    .map(x -> world.server().spawn(Yard.Shelf.class, shelf -> {
                        shelf.movement.moveTo(x, 0, 0);
                        shelf.movement.face(30);
                        shelf.scale.set(new Vector3(1, 1, 2.5));
                    }))
                    .toList();
            world.tick();
            world.run(Duration.ofMillis(10));

            assertThat(seen)
                    .containsExactlyInAnyOrder(
                            "FOREGROUND 1.23 29.5 2.5", "MIDGROUND 51.20 33.8 2.5", "BACKGROUND 901.12 22.5 2.5");
            seen.clear();
            spawned.forEach(world.server()::destroy);
        }
        assertThat(alice.client().disconnect()).isEmpty();
    }

    @Test
    void callsMadeInBeginPlayArriveOnBothSides() {
        server.onShelfBegins = shelf -> shelf.creak.call(new Yard.Parcel("new", Optional.empty(), Optional.of(shelf)));
        server.onWalkerBegins = walker -> walker.deliver.call(Yard.Parcel.of("welcome"));
        hers.onWalkerBegins = walker -> walker.say.call("hello");
        hers.join(world);

        world.server().spawn(Yard.Shelf.class, shelf -> shelf.tag.set(8));
        world.settle();

        assertThat(hers.log).containsExactly("welcome", "new shelf 8");
        assertThat(server.log).containsExactly("hello");
    }

    @Test
    void aJoinerPlaysWithItsForegroundWhileTheRosterIsOnItsWayAndCallsWaitForThat() {
        List<Yard.Shelf> row = Yard.row(world, 5000);
        row.get(0).key.set(Optional.of(row.get(4999).back));
        server.onWalkerBegins =
                walker -> walker.deliver.call(new Yard.Parcel("far", Optional.empty(), Optional.of(row.get(4999))));
        TestClient alice = world.connect("alice", "", hers);

        world.runUntil("it has an actor", () -> alice.world().actorCount() > 0);
        Yard.Shelf nearest = alice.replicaOf(row.get(0));
        assertThat(alice.world().actorCount()).isEqualTo(5);
        assertThat(alice.world().gameState(Yard.Weather.class).wind.get()).isEqualTo(4);
        assertThat(nearest.key.get()).isEmpty();
        alice.own(Yard.Walker.class).say.call("here");
        row.get(0).tag.set(1);
        world.runUntil("both hear", () -> !server.log.isEmpty() && nearest.tag.get() == 1);
        assertThat(alice.client().state()).isEqualTo(ThrongClient.State.JOINING);
        world.settle();

        assertThat(nearest.key.get()).contains(alice.replicaOf(row.get(4999)).back);
        assertThat(nearest.levels).containsExactly(Level.FOREGROUND);
        assertThat(hers.log).containsExactly("far shelf 0");
    }

    @Test
    void aJoinerSeesActorsThatCameToRestLongAgoWhereTheyAre() {
        List<Yard.Shelf> row = Yard.row(world, 20);
        world.join();
        for (int tick = 0; tick < 20; tick++) {
            row.forEach(shelf -> shelf.movement.moveTo(shelf.movement.x(), shelf.movement.y() + 0.16, 0));
            world.tick();
        }
        world.run(Duration.ofSeconds(20));

        TestClient late = world.join();

        assertThat(row)
                .allSatisfy(
                        shelf -> assertThat(late.replicaOf(shelf).movement.y()).isCloseTo(3.2, within(1e-9)));
    }

    @Test
    void destroyingAndRespawningOnEveryTickUnderLossNeverMixesTwoTenantsOfASlot() {
        List<Yard.Shelf> begun = new ArrayList<>();
        hers.onShelfBegins = begun::add;
        TestClient alice = hers.join(world);
        alice.link().loss(0.3).delay(Duration.ofMillis(50), Duration.ofMillis(50));
        Yard.Shelf tenant = Yard.shelfAt(world, 0);
        Set<Integer> slots = new HashSet<>();

        for (int number = 1; number < 100; number++) {
            int tag = number;
            world.server().destroy(tenant);
            tenant = world.server().spawn(Yard.Shelf.class, shelf -> {
                shelf.tag.set(tag);
                shelf.movement.moveTo(tag, 0, 0);
            });
            slots.add(ActorId.slot(tenant.id()));
            world.tick();
        }
        world.settle();

        assertThat(slots).hasSize(2);
        assertThat(begun)
                .extracting(shelf -> shelf.tag.get())
                .isEqualTo(IntStream.range(0, 100).boxed().toList());
        assertThat(begun).allSatisfy(shelf -> assertThat(shelf.movement.x()).isCloseTo(shelf.tag.get(), within(0.17)));
        assertThat(begun).filteredOn(MorpheusActor::isAlive).containsExactly(alice.replicaOf(tenant));
    }

    @Test
    void aCallForADepartedClientNeverReachesWhoeverTakesItsSlot() {
        TestClient alice = hers.join(world);
        Yard.Walker departed = alice.onServer(Yard.Walker.class);
        alice.link().loss(1);
        departed.deliver.call(Yard.Parcel.of("in flight"));
        Yard.gemFor(world, departed, 1).glint.call("private");
        world.tick();
        alice.link().loss(0);
        alice.client().close();
        while (departed.isAlive()) {
            departed.deliver.call(Yard.Parcel.of("too late"));
            world.tick();
        }
        var his = new Yard();

        TestClient bob = his.join(world);
        bob.onServer(Yard.Walker.class).deliver.call(Yard.Parcel.of("for bob"));
        world.settle();

        assertThat(ActorId.slot(bob.own(Yard.Walker.class).id())).isEqualTo(ActorId.slot(departed.id()));
        assertThat(his.log).containsExactly("for bob");
    }

    @Test
    void aReferenceFindsTheRightComponentUntilItsActorGoes() {
        List<Yard.Shelf> row = Yard.row(world, 2);
        TestClient alice = world.join();
        row.get(0).key.set(Optional.of(row.get(1).back));
        world.settle();
        assertThat(alice.replicaOf(row.get(0)).key.get()).contains(alice.replicaOf(row.get(1)).back);

        world.server().destroy(row.get(1));
        world.settle();

        assertThat(alice.replicaOf(row.get(0)).key.get()).isEmpty();
    }

    @Test
    void nearAgreesWithLookingAtEveryActorAsTheyComeMoveAndGo() {
        var random = new SplittableRandom(1);
        List<Yard.Shelf> all = new ArrayList<>(Yard.row(world, 300));
        for (int round = 0; round < 300; round++) {
            for (int i = 0; i < 20; i++) {
                all.get(random.nextInt(300))
                        .movement
                        .moveTo(random.nextDouble(-90, 90), random.nextDouble(-90, 90), random.nextDouble(9));
            }
            world.server().destroy(all.set(random.nextInt(300), Yard.shelfAt(world, random.nextDouble(-90, 90))));
            world.run(Duration.ofMillis(round % 100 == 99 ? 11_000 : 20));
            var point = new Vector3(random.nextDouble(-90, 90), random.nextDouble(-90, 90), 0);
            double metres = round % 50 == 0 ? Double.POSITIVE_INFINITY : random.nextDouble(40);

            List<Yard.Shelf> found = world.server().near(point, metres, Yard.Shelf.class);

            assertThat(all).allSatisfy(shelf -> {
                double beyond = shelf.movement.position().distanceTo(point) - metres;
                assertThat(Math.abs(beyond) < 0.01 || found.contains(shelf) == beyond < 0)
                        .isTrue();
            });
            assertThat(found).doesNotHaveDuplicates().allMatch(MorpheusActor::isAlive);
        }
    }

    @Test
    void anExceptionInTheGameFailsTheTestUnlessItIsExpected() {
        server.onShelfBegins = shelf -> shelf.tag.set(-1);
        Yard.shelfAt(world, 0);
        assertThatThrownBy(world::tick)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("Shelf#", "-1 is outside");

        List<Throwable> exceptions = world.expectExceptions();
        Yard.shelfAt(world, 0);
        world.tick();

        assertThat(exceptions).hasSize(2);
    }

    @Test
    void settlingDoesNotWaitForAnActorThatNeverRests() {
        List<Yard.Shelf> row = Yard.row(world, 20);
        TestClient alice = world.join();
        alice.link().loss(0.4);
        world.server()
                .every(
                        Duration.ofMillis(30),
                        () -> row.get(19).movement.moveTo(500 + world.server().tick(), 0, 0));
        row.get(18).movement.moveTo(320, 0, 0);

        world.settle();

        assertThat(alice.replicaOf(row.get(18)).movement.x()).isCloseTo(320, within(0.01));
    }
}
