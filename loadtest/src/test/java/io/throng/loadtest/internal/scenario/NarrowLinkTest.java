package io.throng.loadtest.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.arena.Arena;
import io.throng.client.ThrongClient;
import io.throng.client.internal.replica.ReplicaStats;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The whole {@code field} scenario on one client's poor link, in simulated time. */
class NarrowLinkTest {
    private record Rates(double foreground, double midground, double background, int midgroundHeld) {}

    private final Simulation world = new Simulation(
            new CrowdGame(new Workload(Scenario.FIELD, 10_000, 1, 1, null), Path.of("unused")),
            new EngineSettings(Profile.STANDARD.settings()),
            1);

    @Test
    void theLevelsGiveWayInOrderAndComeBack() {
        SimClient client = join(Conditions.PERFECT);

        world.run(Duration.ofSeconds(15));

        Rates narrow = settleAt(client, 150);
        assertThat(narrow.background).isBetween(0.48, 1.9);
        assertThat(narrow.midground).isGreaterThan(8);
        long lostBefore = world.gateway(0).counters().get(ProtocolCounter.PACKETS_PRESUMED_LOST);
        Rates narrower = settleAt(client, 128);
        assertThat(narrower.background).isGreaterThan(0.4);
        assertThat(narrower.midground).isBetween(2.0, 6.0);
        assertThat(narrower.foreground).isGreaterThan(28);
        assertThat(world.gateway(0).counters().get(ProtocolCounter.PACKETS_PRESUMED_LOST) - lostBefore)
                .isLessThan(30);
        assertThat(world.gateway(0).counters().get(GatewayCounter.ROUNDS_CONGESTED))
                .isPositive();
        assertThat(delayOfMostActors(client))
                .as("the background's delay covers its slower period")
                .isBetween(1 / narrower.background, 3.6);

        Rates narrowest = settleAt(client, 64);
        assertThat(narrowest.foreground).isGreaterThan(25);
        assertThat(narrowest.midgroundHeld).isLessThan(250);
        assertThat(narrowest.background).isGreaterThan(0.06);
        assertThat(settleAt(client, 64).foreground)
                .as("the losses that its own pages cause do not raise the limit")
                .isGreaterThan(20);

        Rates wide = settleAt(client, 0);
        assertThat(wide.background).isGreaterThan(1.9);
        assertThat(wide.midgroundHeld).isGreaterThan(490);
        assertThat(delayOfMostActors(client)).isLessThan(0.7);
    }

    @Test
    void aJoinerGetsItsCodebooksAndStaysOnTheSlowChain() {
        SimClient client = world.connect(world.gateway(0), world.token("bot", "0"), new Arena(), Conditions.PERFECT);
        client.setLinkKbps(128);
        world.run(Duration.ofSeconds(12));

        Rates rates = settleAt(client, 128);

        assertThat(rates.background).as("keyframes would give a quarter").isGreaterThan(0.44);
        assertThat(rates.foreground).isGreaterThan(28);
    }

    @Test
    void randomLossAndJitterCostOnlyWhatIsLost() {
        SimClient client = join(new Conditions(0.2, 100_000_000, 30_000_000, 0));

        Rates rates = settleAt(client, 0);

        assertThat(rates.foreground).isGreaterThan(20);
        assertThat(rates.midground).isGreaterThan(7);
        assertThat(rates.background).isGreaterThan(1.3);
    }

    @Test
    void aGatewayThatHasTimeForEveryOtherTickHalvesTheNearLevelsAndKeepsTheBackground() {
        SimClient client = join(Conditions.PERFECT);
        ReplicaStats stats = client.client().replica().stats();
        world.run(Duration.ofSeconds(2));
        long[] before = Levels.ALL.stream().mapToLong(stats::updates).toArray();

        packOnceIn(2, 60);

        assertThat(world.gateway(0).counters().get(GatewayCounter.TICKS_NOT_PACKED))
                .isBetween(58L, 61L);
        for (Level level : Levels.ALL) {
            double hz = (stats.updates(level) - before[Levels.index(level)]) / 4.0 / stats.held(level);
            assertThat(hz / Profile.STANDARD.settings().of(level).rateHz())
                    .as("%s", level)
                    .isCloseTo(level == Level.BACKGROUND ? 1 : 0.47, within(0.06));
        }
        assertThat(client.client().link().newestTick())
                .as("no delay has piled up")
                .isGreaterThanOrEqualTo(world.server().tick() - 2);
    }

    @Test
    void aGatewayThatIsFarBehindStillRemembersItsClientsBaselines() {
        SimClient client = join(Conditions.PERFECT);
        ReplicaStats stats = client.client().replica().stats();
        packOnceIn(12, 10);
        long bytes = stats.bytes(Level.MIDGROUND);
        long updates = stats.updates(Level.MIDGROUND);

        packOnceIn(12, 9);

        assertThat(8.0 * (stats.bytes(Level.MIDGROUND) - bytes) / (stats.updates(Level.MIDGROUND) - updates))
                .as("bits, where an absolute row takes about 45")
                .isLessThan(35);
    }

    private void packOnceIn(int ticks, int passes) {
        for (int pass = 0; pass < passes; pass++) {
            int tick = world.server().tick();
            world.gateway(0).setPaused(true);
            world.runUntil("the ticks pass", () -> world.server().tick() == tick + ticks);
            world.gateway(0).setPaused(false);
            world.run(Duration.ofMillis(12));
        }
    }

    private SimClient join(Conditions conditions) {
        SimClient client = world.connect(world.gateway(0), world.token("bot", "0"), new Arena(), conditions);
        world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        client.client().crowd();
        return client;
    }

    private static double delayOfMostActors(SimClient client) {
        io.throng.client.Crowd crowd = client.client().crowd();
        double now = client.client().world().time();
        return IntStream.range(0, crowd.count())
                .mapToDouble(i -> now - crowd.shownTime(crowd.actor(i), now))
                .sorted()
                .toArray()[crowd.count() / 2];
    }

    private Rates settleAt(SimClient client, int kbps) {
        client.setLinkKbps(kbps);
        world.run(Duration.ofSeconds(10));
        ReplicaStats stats = client.client().replica().stats();
        long[] before = Levels.ALL.stream().mapToLong(stats::updates).toArray();
        double[] heldSeconds = new double[Levels.COUNT];
        for (int i = 0; i < 35; i++) {
            world.run(Duration.ofMillis(200));
            Levels.ALL.forEach(level -> heldSeconds[Levels.index(level)] += stats.held(level) * 0.2);
        }
        double[] hz = Levels.ALL.stream()
                .mapToDouble(level ->
                        (stats.updates(level) - before[Levels.index(level)]) / heldSeconds[Levels.index(level)])
                .toArray();
        return new Rates(hz[2], hz[1], hz[0], stats.held(Level.MIDGROUND));
    }
}
