package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionLimitTest {
    private final TestGame game = new TestGame();

    @Test
    void aTokenServesOneConnectionAtATimeOnAnyGateway() {
        Simulation world = game.simulate();
        SimGateway other = world.addGateway();
        ConnectToken token = world.token("ada", "");
        SimClient first = outcome(world, world.gateway(0), token);

        assertThat(reason(outcome(world, world.gateway(0), token))).isEqualTo(DisconnectReason.TOKEN_IN_USE);
        assertThat(reason(outcome(world, other, token))).isEqualTo(DisconnectReason.TOKEN_IN_USE);
        assertThat(first.client().state()).isEqualTo(ThrongClient.State.PLAYING);
        assertThat(world.gateway(0).counters().get(GatewayCounter.HANDSHAKES_TOKEN_IN_USE))
                .isOne();
        assertThat(world.server().parts.counters.get(EngineCounter.PLAYERS_TOKEN_IN_USE))
                .isOne();

        world.remove(first);
        world.run(Duration.ofMillis(100));
        assertThat(outcome(world, other, token).client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void aTokenForAnotherWorldIsRefusedByName() {
        Simulation world = limited(new WorldLimits("concert", 10, 10, 8));

        assertThat(outcome(world, world.gateway(0), world.token("ada", ""))
                        .client()
                        .disconnect())
                .contains(new Disconnect(
                        DisconnectReason.BAD_TOKEN, "the token is for the world 'default', and this is 'concert'"));
        assertThat(world.server().actorCount()).isZero();
    }

    @Test
    void aJoinStormOnSeveralGatewaysNeverExceedsThePlayerCap() {
        Simulation world = limited(new WorldLimits("default", 25, 10, 8));
        List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway(), world.addGateway());
        world.afterEachStep(() -> assertThat(world.server().connections()).hasSizeLessThanOrEqualTo(25));

        List<SimClient> storm = IntStream.range(0, 150)
                .mapToObj(i -> world.connect(
                        gateways.get(i % 3),
                        world.token("p" + i, ""),
                        game,
                        new Conditions(0.05, 20_000_000, 20_000_000, 0.1)))
                .toList();
        world.runUntil("all have an answer", () -> storm.stream().allMatch(AdmissionLimitTest::isDecided));

        assertThat(world.server().connections()).hasSize(25);
        assertThat(storm.stream().filter(client -> reason(client) == DisconnectReason.FULL))
                .hasSize(125);
    }

    @Test
    void handshakesThatAreNeverConfirmedAreCappedAndThenForgotten() {
        Simulation world = game.simulate();
        world.join("first");
        for (int i = 0; i < 4100; i++) {
            SimClient half = world.connect(world.gateway(0), world.token("p" + i, ""), game, Conditions.PERFECT);
            half.tap(datagram -> half.setPaused(datagram[0] == Datagrams.CONNECT));
            if (i % 100 == 0) {
                world.run(Duration.ofMillis(40));
            }
        }
        world.run(Duration.ofMillis(40));

        assertThat(world.gateway(0).counters().get(GatewayCounter.HANDSHAKES_TOO_MANY_PENDING))
                .isEqualTo(4);
        world.run(Duration.ofSeconds(11));
        assertThat(world.join("later").client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void aFloodOfHellosIsShed() {
        Simulation world = game.simulate();
        List<byte[]> sent = new ArrayList<>();
        SimClient client = world.connect(world.gateway(0), world.token("ada", ""), game, Conditions.PERFECT);
        client.tap(sent::add);
        world.run(Duration.ofSeconds(1));

        IntStream.range(0, 5000).forEach(i -> world.gateway(0).receive(sent.get(0), client.address()));
        world.step();

        assertThat(world.gateway(0).counters().get(GatewayCounter.HANDSHAKES_OVER_RATE))
                .isEqualTo(4000);
    }

    @Test
    void aClientHasOnlySoManyActors() {
        Simulation world = limited(new WorldLimits("default", 10, 2, 8));
        world.join("ada");
        Connection ada = world.server().connections().get(0);
        TestGame.Avatar second = world.server().spawn(TestGame.Avatar.class, ada, avatar -> {});

        assertThatThrownBy(() -> world.server().spawn(TestGame.Avatar.class, ada, avatar -> {}))
                .hasMessageContaining("already has authority over 2 actors");
        world.server().destroy(second);
        assertThat(world.server()
                        .spawn(TestGame.Avatar.class, ada, avatar -> {})
                        .isAlive())
                .isTrue();
    }

    private Simulation limited(WorldLimits limits) {
        return new Simulation(
                game, new EngineSettings(TestGame.small(500), TransferSettings.DEFAULT, 8192, null, limits), 1);
    }

    private SimClient outcome(Simulation world, SimGateway gateway, ConnectToken token) {
        SimClient client = world.connect(gateway, token, game, Conditions.PERFECT);
        world.runUntil("it has an answer", () -> isDecided(client));
        return client;
    }

    private static boolean isDecided(SimClient client) {
        return client.client().state().compareTo(ThrongClient.State.PLAYING) >= 0;
    }

    private static DisconnectReason reason(SimClient client) {
        return client.client().disconnect().map(Disconnect::reason).orElse(null);
    }
}
