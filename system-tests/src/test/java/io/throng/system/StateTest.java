package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.values.ActorId;
import io.throng.system.TestGame.Avatar;
import io.throng.system.TestGame.Board;
import io.throng.system.TestGame.Crate;
import io.throng.system.TestGame.Dashboard;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();

    @Test
    void theNearestAreInTheForegroundTheNextInTheMidgroundAndTheRestStillSeen() {
        List<Crate> crates = TestGame.row(world, 20);
        Board board = world.server().spawn(Board.class);
        SimClient alice = world.join("alice");

        assertThat(crates.stream()
                        .map(crate -> alice.replicaOf(crate).level().name().substring(0, 1))
                        .collect(Collectors.joining()))
                .isEqualTo("FFFMMMMMMMMMMBBBBBBB");
        assertThat(alice.replicaOf(board).level()).isEqualTo(Level.FOREGROUND);
        assertThat(alice.own(Avatar.class).level()).isEqualTo(Level.FOREGROUND);
    }

    @Test
    void eachLevelGetsItsOwnPropertiesAndPrecision() {
        List<Crate> crates = TestGame.row(world, 20);
        SimClient alice = world.join("alice");
        for (Crate crate : crates) {
            crate.movement.moveTo(crate.movement.x(), 0.21, -1);
            crate.movement.rotate(100, -40, 179);
            crate.far.set(-5);
            crate.middle.set(0.1f);
            crate.near.set(9);
            crate.label.set("fragile");
        }
        world.settle();

        assertThat(Stream.of(0, 5, 19).map(i -> describe(alice.replicaOf(crates.get(i)))))
                .containsExactly(
                        "0.21 99.8 -39.4 -5 0.1 9 fragile", "0.24 101.3 -45.0 -5 0.1 0 ", "0.32 90.0 -45.0 -5 0.0 0 ");
        assertThat(alice.replicaOf(crates.get(5)).middle.isCurrent()).isTrue();
        assertThat(alice.replicaOf(crates.get(5)).near.isCurrent()).isFalse();
    }

    @Test
    void aValueThatHasNeverArrivedReadsAsItsInitialOne() {
        TestGame.row(world, 20);
        Avatar bob = TestGame.onServer(world, world.join("bob"));
        bob.movement.teleport(1000, 0, 0);
        bob.health.set(7);
        world.settle();

        Avatar seenByCarol = world.join("carol").replicaOf(bob);

        assertThat(seenByCarol.health.isCurrent()).isFalse();
        assertThat(seenByCarol.health.get()).isEqualTo(100);
    }

    @Test
    void aWriterStartsFromTheForegroundsPrecisionEvenIfAPageOvertakesTheSpawn() {
        SimClient alice = world.join("alice");
        alice.setConditions(new Conditions(0.4, 50_000_000, 40_000_000, 0));

        for (int i = 0; i < 40; i++) {
            world.server()
                    .spawn(
                            Avatar.class,
                            world.server().connections().get(0),
                            avatar -> avatar.movement.moveTo(0.11, 0, 0));
            world.run(Duration.ofMillis(300));
        }
        alice.setConditions(Conditions.PERFECT);
        world.settle();

        assertThat(alice.client().world().actors(Avatar.class))
                .filteredOn(avatar -> Math.abs(avatar.movement.x() - 0.11) < 0.001)
                .hasSize(40);
    }

    @Test
    void aPromotionBringsItsValuesWithIt() {
        Crate crate = TestGame.row(world, 20).get(19);
        crate.near.set(9);
        crate.label.set("x".repeat(40_000));
        SimClient alice = world.join("alice");

        alice.own(Avatar.class).movement.moveTo(200, 1, 0);
        world.runUntil("it is promoted", () -> alice.replicaOf(crate).level() == Level.FOREGROUND);

        assertThat(alice.replicaOf(crate).near.get()).isEqualTo(9);
        assertThat(alice.replicaOf(crate).label.get()).hasSize(40_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5, 19})
    void theLastValueArrivesWhenItsDatagramsAreLost(int index) {
        Crate crate = TestGame.row(world, 20).get(index);
        SimClient alice = world.join("alice");
        world.settle();

        alice.dropNext(4);
        crate.far.set(77);
        world.settle();

        assertThat(alice.replicaOf(crate).far.get()).isEqualTo(77);
    }

    @Test
    void aWorldAtRestCostsOnlyKeepAlivesAndWakesAgain() {
        List<Crate> crates = TestGame.row(world, 500);
        SimClient alice = world.join("alice");
        // A page has one more version after its last change.
        world.run(Duration.ofSeconds(2));
        long before = alice.bytesReceived();

        world.run(Duration.ofSeconds(60));
        assertThat(alice.bytesReceived() - before).isLessThanOrEqualTo(121 * 61);

        crates.forEach(crate -> crate.far.set(1));
        world.settle();
        assertThat(crates).allMatch(crate -> alice.replicaOf(crate).far.get() == 1);
    }

    @Test
    void playBeginsWithTheFirstValuesAndEndsOnce() {
        SimClient alice = world.join("alice");
        Crate crate = world.server().spawn(Crate.class, spawned -> spawned.far.set(3));
        world.settle();
        Crate copy = alice.replicaOf(crate);

        world.server().destroy(crate);
        world.server().destroy(crate);
        world.settle();

        assertThat(crate.log).containsExactly("begin 3", "end");
        assertThat(copy.log).containsExactly("begin 3", "end");
        assertThat(copy.isAlive()).isFalse();
    }

    @Test
    void aStaleIdNeverFindsItsSlotsNextTenant() {
        SimClient alice = world.join("alice");
        Crate first = world.server().spawn(Crate.class);
        world.settle();
        world.server().destroy(first);
        world.settle();
        Board second = world.server().spawn(Board.class);
        world.settle();

        assertThat(ActorId.slot(second.id())).isEqualTo(ActorId.slot(first.id()));
        assertThat(world.server().find(first.id())).isEmpty();
        assertThat(alice.client().world().find(first.id())).isEmpty();
        assertThat(alice.replicaOf(second).level()).isEqualTo(Level.FOREGROUND);
    }

    @Test
    void unitsTooLargeForOnePacketStillConvergeUnderLoss() {
        var random = new SplittableRandom(1);
        var wide = new Simulation(game, new EngineSettings(Profile.HIGH_FIDELITY.settings()), 1);
        List<Dashboard> dashboards = Stream.generate(() -> wide.server().spawn(Dashboard.class))
                .limit(150)
                .toList();
        SimClient alice = wide.join("alice");
        alice.setConditions(new Conditions(0.05, 20_000_000, 10_000_000, 0.05));

        for (int round = 0; round < 5; round++) {
            dashboards.forEach(dashboard -> dashboard.dials.forEach(dial -> dial.set(random.nextFloat())));
            wide.run(Duration.ofMillis(200));
        }
        wide.settle();

        assertThat(dashboards)
                .allMatch(dashboard -> alice.replicaOf(dashboard).dials.get(0).get()
                        == dashboard.dials.get(0).get());
    }

    @Test
    void aShortBudgetIsKeptAndStarvesNobody() {
        var random = new SplittableRandom(1);
        var thin = new Simulation(game, new EngineSettings(TestGame.small(64)), 1);
        List<Crate> crates = TestGame.row(thin, 2000);
        SimClient alice = thin.join("alice");
        game.onTick = server -> crates.forEach(crate -> {
            crate.far.set(server.tick());
            crate.movement.moveTo(crate.movement.x(), random.nextDouble(5), 0);
        });
        thin.run(Duration.ofSeconds(2));
        long before = alice.bytesReceived();

        thin.run(Duration.ofSeconds(10));

        assertThat((alice.bytesReceived() - before) * 8 / 10_000.0).isBetween(55.0, 65.0);
        ToIntFunction<Crate> age =
                crate -> thin.server().tick() - alice.replicaOf(crate).far.get();
        assertThat(age.applyAsInt(crates.get(0))).isLessThan(10);
        assertThat(crates.stream().mapToInt(age).max().orElseThrow()).isLessThan(90);
    }

    @Test
    void aWorldOfManyActorsThatAllChangeAtOnceArrivesWhole() {
        List<Crate> crates = TestGame.row(world, 70_000);
        SimClient alice = world.join("alice");

        crates.forEach(crate -> crate.lit.set(true));
        world.settle();

        assertThat(alice.client().world().actors(Crate.class)).hasSize(70_000).allMatch(crate -> crate.lit.get());
    }

    private static String describe(Crate crate) {
        return String.format(
                Locale.ROOT,
                "%.2f %.1f %.1f %d %.1f %d %s",
                crate.movement.y(),
                crate.movement.yaw(),
                crate.movement.pitch(),
                crate.far.get(),
                crate.middle.get(),
                crate.near.get(),
                crate.label.get());
    }
}
