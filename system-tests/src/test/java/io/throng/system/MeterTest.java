package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.metering.Traffic;
import io.throng.model.Level;
import io.throng.model.internal.types.Levels;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The expected bytes are worked out from the declarations and the rates: 3 actors at 30 Hz, 10 at 10, the rest at 2. */
class MeterTest {
    private static final int SECONDS = 12;

    private final TestGame game = new TestGame();

    @Test
    void aPropertyIsChargedWhatItsChangesTakeAtEachLevel() {
        Simulation world = game.simulate();
        List<TestGame.Crate> crates = TestGame.row(world, 250);
        game.onTick = server -> crates.forEach(crate -> {
            crate.far.set(server.tick());
            crate.middle.set(server.tick());
        });
        world.join("ada");
        world.join("bob");
        world.run(Duration.ofSeconds(SECONDS));
        Traffic traffic = read(world);

        // In the background a page holds every crate, and 'far' has 20 bits.
        assertThat(bytes(traffic, Level.BACKGROUND, "far")).isCloseTo(2 * 250 * 2 * SECONDS * 2.5, withinPercentage(5));
        assertThat(bytes(traffic, Level.BACKGROUND, "middle")).isZero();
        // The midground's 13 channels include the foreground's, and one is the other player. 'middle' has 32 bits.
        assertThat(bytes(traffic, Level.MIDGROUND, "middle"))
                .isCloseTo(2 * 12 * 10 * SECONDS * 4.0, withinPercentage(5));
        assertThat(bytes(traffic, Level.FOREGROUND, "middle") / bytes(traffic, Level.FOREGROUND, "far"))
                .isCloseTo(32 / 20.0, withinPercentage(1));
        assertThat(bytes(traffic, Level.FOREGROUND, "near"))
                .as("only in the first frames, which are absolute")
                .isLessThan(50);
        for (Traffic.OfLevel level : traffic.levels()) {
            assertThat(sum(traffic, sent -> sent.level() == level.level()))
                    .as(level.toString())
                    .isCloseTo((double) level.bytes(), withinPercentage(2));
        }
    }

    @Test
    void movementIsChargedToTheTypeThatMoves() {
        Simulation world = game.simulate();
        TestGame.row(world, 20);
        TestGame.Dashboard mover = world.server().spawn(TestGame.Dashboard.class);
        game.onTick = server -> mover.movement.moveTo(5000 + server.tick() * server.tick() % 997, 5000, 0);
        world.join("ada");
        world.run(Duration.ofSeconds(SECONDS));
        Traffic traffic = read(world);

        Predicate<Traffic.OfProperty> isFar =
                sent -> sent.level() == Level.BACKGROUND && sent.property().equals("movement");
        double moving = sum(traffic, isFar.and(sent -> sent.type().endsWith("Dashboard")));
        double eachStill = sum(traffic, isFar.and(sent -> sent.type().endsWith("Crate"))) / 20;
        assertThat(eachStill).isPositive();
        assertThat(moving).isGreaterThan(4 * eachStill);
    }

    @Test
    void stringsAndArraysAreCountedForEachClientThatGetsThem() {
        Simulation world = game.simulate();
        TestGame.Crate crate = TestGame.row(world, 1).get(0);
        world.join("ada");
        world.join("bob");
        world.settle();
        Traffic before = read(world);

        crate.label.set("x".repeat(5000));
        world.settle();
        Traffic after = read(world);

        assertThat(bytes(after, Level.FOREGROUND, "label") - bytes(before, Level.FOREGROUND, "label"))
                .isBetween(10_000.0, 10_010.0);
        assertThat(after.eventBytes() - before.eventBytes()).isBetween(10_000L, 10_500L);
        assertThat(bytes(after, Level.FOREGROUND, "history"))
                .isPositive()
                .isEqualTo(bytes(before, Level.FOREGROUND, "history"));
    }

    @Test
    void aShortBudgetShowsInTheShareOfTheRate() {
        assertThat(backgroundShare(500)).isGreaterThan(0.95);
        assertThat(backgroundShare(32)).isBetween(0.05, 0.6);
    }

    @Test
    void aGatewayThatHasNoMidgroundFrameForSecondsNeverShowsItsFullRate() {
        Simulation world = game.simulate();
        List<TestGame.Crate> crates = TestGame.row(world, 100);
        game.onTick = server -> crates.forEach(crate -> crate.middle.set(server.tick()));
        world.join("ada");
        world.gateway(0).setSliceTime(Duration.ofMillis(300));
        List<Double> shares = new ArrayList<>();

        for (int i = 0; i < 100; i++) {
            world.run(Duration.ofMillis(250));
            shares.add(read(world).levels().get(Levels.index(Level.MIDGROUND)).rateShare());
        }

        assertThat(shares.subList(40, 100))
                .allSatisfy(share -> assertThat(share).isBetween(0.005, 0.1));
    }

    @Test
    void roundTripsAreThoseOfThePath() {
        Simulation world = game.simulate();
        TestGame.Crate crate = TestGame.row(world, 1).get(0);
        game.onTick = server -> crate.far.set(server.tick());
        world.connect(world.gateway(0), world.token("ada", ""), game, new Conditions(0, 100_000_000, 0, 0));
        world.run(Duration.ofSeconds(SECONDS));

        var trips = read(world).roundTrips();
        long count = trips.counts().stream().mapToLong(Long::longValue).sum();
        assertThat(count).isGreaterThan(5);
        assertThat(trips.sumNs() / count / 1_000_000).isBetween(200L, 260L);
    }

    private double backgroundShare(int budgetKbps) {
        var own = new TestGame();
        var world = new Simulation(own, new EngineSettings(TestGame.small(budgetKbps)), 1);
        List<TestGame.Crate> crates = TestGame.row(world, 1000);
        own.onTick = server -> crates.forEach(crate -> crate.far.set(server.tick()));
        world.join("ada");
        world.run(Duration.ofSeconds(3));
        read(world);
        world.run(Duration.ofSeconds(3));
        return read(world).levels().get(Levels.index(Level.BACKGROUND)).rateShare();
    }

    private static Traffic read(Simulation world) {
        return world.gateway(0).meter().read(world.nowNs());
    }

    private static double bytes(Traffic traffic, Level level, String property) {
        return sum(
                traffic,
                sent -> sent.level() == level
                        && sent.type().endsWith("Crate")
                        && sent.property().equals(property));
    }

    private static double sum(Traffic traffic, Predicate<Traffic.OfProperty> isWanted) {
        return traffic.properties().stream()
                .filter(isWanted)
                .mapToDouble(Traffic.OfProperty::bytes)
                .sum();
    }
}
