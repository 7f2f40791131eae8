package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.DisconnectReason;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Hundreds of clients come to an empty gateway at the same moment, before it can have measured what one costs. */
class RushTest {
    private static final int CLIENTS = 400;

    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();
    private final SimGateway gateway = world.gateway(0);

    @Test
    void aGatewayWithTimeForThemAllLetsThemAllIn() {
        gateway.setClientTime(Duration.ofNanos(100_000));

        assertThat(rush()).allMatch(RushTest::isPlaying);
    }

    @Test
    void aGatewayWithTimeForHalfLetsInHalfAndRefusesTheRest() {
        gateway.setClientTime(Duration.ofNanos(250_000));

        List<SimClient> clients = rush();

        List<SimClient> refused =
                clients.stream().filter(client -> !isPlaying(client)).toList();
        assertThat(CLIENTS - refused.size()).isBetween(155, 185);
        assertThat(refused)
                .allSatisfy(client -> assertThat(
                                client.client().disconnect().orElseThrow().reason())
                        .isEqualTo(DisconnectReason.FULL));
        assertThat(gateway.counters().get(GatewayCounter.HANDSHAKES_OVER_CAPACITY))
                .isEqualTo(refused.size());
        assertThat(gateway.clientCount()).isEqualTo(CLIENTS - refused.size());
    }

    @Test
    void thePlacesOfThoseWhoLeftAreFreeAgain() {
        gateway.setClientTime(Duration.ofNanos(250_000));
        rush().forEach(world::remove);
        world.run(Duration.ofSeconds(3));

        assertThat(rush().stream().filter(RushTest::isPlaying).count()).isBetween(155L, 185L);
    }

    @Test
    void oneSlowSliceOfClientsIsMeasured() {
        gateway.setClientTime(Duration.ofMillis(2));

        assertThat(rush().stream().filter(RushTest::isPlaying)).hasSize(64);
    }

    @Test
    void thoseWhoWaitedInVainGoOnToAnotherGateway() {
        gateway.setClientTime(Duration.ofMillis(2));
        SimGateway quick = world.addGateway();

        assertThat(rush(List.of(gateway, quick))).allMatch(RushTest::isPlaying);

        assertThat(gateway.clientCount()).isEqualTo(64);
        assertThat(quick.clientCount()).isEqualTo(CLIENTS - 64);
        world.settle();
    }

    @Test
    void whenEveryGatewayFillsUpTheRestEndAsFull() {
        gateway.setClientTime(Duration.ofMillis(2));
        SimGateway other = world.addGateway();
        other.setClientTime(Duration.ofMillis(2));

        List<SimClient> clients = rush(List.of(gateway, other));

        assertThat(clients.stream().filter(client -> !isPlaying(client)))
                .hasSize(CLIENTS - 2 * 64)
                .allSatisfy(client -> assertThat(
                                client.client().disconnect().orElseThrow().reason())
                        .isEqualTo(DisconnectReason.FULL));
    }

    private List<SimClient> rush() {
        return rush(List.of(gateway));
    }

    private List<SimClient> rush(List<SimGateway> gateways) {
        world.run(Duration.ofSeconds(1));
        List<SimClient> clients = IntStream.range(0, CLIENTS)
                .mapToObj(i ->
                        world.connect(gateways, world.token("p" + i, "", gateways.size()), game, Conditions.PERFECT))
                .toList();
        world.runUntil(
                "each has an answer",
                () -> clients.stream()
                        .allMatch(client -> isPlaying(client)
                                || client.client().disconnect().isPresent()));
        return clients;
    }

    private static boolean isPlaying(SimClient client) {
        return client.client().state() == ThrongClient.State.PLAYING;
    }
}
