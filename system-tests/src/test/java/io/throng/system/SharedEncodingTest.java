package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.throng.client.internal.replica.ReplicaStats;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.gateway.internal.encoding.MidgroundEncoder;
import io.throng.gateway.internal.encoding.Page;
import io.throng.model.Level;
import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.state.PageVersion;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What a gateway encodes for the background and the midground depends on the world, and not on its clients' links. */
class SharedEncodingTest {
    private static final int CRATES = 384;
    private static final int CLIENTS = 24;
    private static final int ACTORS = CRATES + CLIENTS;

    private final TestGame game = new TestGame();
    private final Simulation world = new Simulation(game, new EngineSettings(Profile.STANDARD.settings()), 1);
    private final List<TestGame.Crate> crates = TestGame.row(world, CRATES);

    SharedEncodingTest() {
        game.onTick = server -> crates.forEach(crate ->
                crate.movement.moveTo(crate.movement.x(), 5 * Math.sin(server.tick() / 20.0 + crate.movement.x()), 0));
    }

    @Property(seed = "1", tries = 4)
    void noLossDelayOrStallRaisesATicksEncodingsPastAFixedNumberForEachActor(@ForAll long seed) {
        var test = new SharedEncodingTest();
        var random = new SplittableRandom(seed);
        List<SimClient> clients = test.join(CLIENTS);
        SimGateway gateway = test.world.gateway(0);
        long most = 0;
        for (int step = 0; step < 2000; step++) {
            SimClient client = clients.get(random.nextInt(CLIENTS));
            if (step % 8 == 0) {
                long delayNs = random.nextLong(1 << random.nextInt(20, 31));
                client.setConditions(
                        new Conditions(random.nextDouble(0.6), delayNs, random.nextLong(delayNs + 1), 0.1));
                client.setLinkKbps(random.nextInt(4) == 0 ? random.nextInt(32, 200) : 0);
                client.setPaused(random.nextInt(8) == 0);
            }
            long before = gateway.sharedRowsEncoded();
            test.world.step();
            most = Math.max(most, gateway.sharedRowsEncoded() - before);
        }

        // Each client holds every actor in its midground, so encoding for each would be 24 times the actors.
        assertThat(most)
                .isBetween(
                        3L * ACTORS,
                        (long) MidgroundEncoder.MAX_ENCODINGS * ACTORS + (long) Page.FORMS * PageVersion.SLOTS);
        clients.forEach(client -> {
            client.setConditions(Conditions.PERFECT);
            client.setLinkKbps(0);
            client.setPaused(false);
        });
        test.game.onTick = server -> {};
        test.world.settle();
    }

    @Test
    void moreClientsOnTheSameKindOfLinkAddNoEncodings() {
        join(1);
        double forOne = encodingsPerActorInASecond(CRATES + 1);
        join(CLIENTS - 1);

        assertThat(encodingsPerActorInASecond(ACTORS)).isCloseTo(forOne, withinPercentage(3));
    }

    @Test
    void aLostPageIsSentAgainSoTheBackgroundKeepsItsRate() {
        var small = new Simulation(game, new EngineSettings(TestGame.small(500)), 1);
        List<TestGame.Crate> row = TestGame.row(small, CRATES);
        game.onTick = server -> row.forEach(crate -> crate.far.set(server.tick()));
        SimClient ada = small.join("ada");
        // The round trip is longer than the background's period, so later versions overtake a lost one.
        ada.setConditions(new Conditions(0.2, 300_000_000, 30_000_000, 0));
        // The congestion controller takes a while to see that this is a longer route, and no queue.
        small.run(Duration.ofSeconds(12));
        ReplicaStats stats = ada.client().replica().stats();
        long before = stats.updates(Level.BACKGROUND);
        small.run(Duration.ofSeconds(30));

        assertThat((stats.updates(Level.BACKGROUND) - before) / 30.0 / stats.held(Level.BACKGROUND))
                .isBetween(1.85, 2.1);
        assertThat(small.gateway(0).counters().get(GatewayCounter.PAGES_RESENT)).isGreaterThan(20);
    }

    private List<SimClient> join(int count) {
        List<SimClient> clients = IntStream.range(0, count)
                .mapToObj(i ->
                        world.connect(world.gateway(0), world.token(count + "-" + i, ""), game, Conditions.PERFECT))
                .toList();
        world.run(Duration.ofSeconds(3));
        return clients;
    }

    private double encodingsPerActorInASecond(int actors) {
        long before = world.gateway(0).sharedRowsEncoded();
        world.run(Duration.ofSeconds(4));
        return (world.gateway(0).sharedRowsEncoded() - before) / 4.0 / actors;
    }
}
