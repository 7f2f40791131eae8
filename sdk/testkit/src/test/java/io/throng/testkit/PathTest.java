package io.throng.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathTest {
    private static final InetSocketAddress ELSEWHERE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 60_000);

    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();
    private final SimClient ada = world.join("ada");
    private final TestGame.Avatar avatar = ada.own(TestGame.Avatar.class);
    private final Counters counters = world.gateway(0).counters();

    @Test
    void aClientCarriesOnFromANewAddress() {
        ada.setConditions(new Conditions(0.2, 50_000_000, 20_000_000, 0));
        for (int i = 0; i < 5; i++) {
            ada.changeAddress();
            avatar.ask.call(i);
            int asked = i + 1;
            world.runUntil("it is answered", () -> avatar.answered.size() == asked);
        }

        assertThat(avatar.answered).containsExactly(0, 1, 2, 3, 4);
        assertThat(counters.get(Counter.ADDRESS_CHANGES)).isEqualTo(5);
    }

    @Test
    void copiesThatWinTheRaceFromAnotherAddressDivertNothing() {
        ada.setConditions(new Conditions(0, 20_000_000, 0, 0));
        ada.tap(datagram -> world.gateway(0).receive(datagram, ELSEWHERE));

        avatar.ask.call(7);
        world.run(Duration.ofSeconds(3));

        assertThat(avatar.answered).containsExactly(7);
        assertThat(counters.get(Counter.ADDRESS_CHANGES)).isZero();
    }

    @Test
    void garbageInAClientsNameDoesNotUseUpItsAllowance() {
        List<byte[]> sent = new ArrayList<>();
        ada.tap(sent::add);
        world.run(Duration.ofSeconds(1));
        IntStream.range(0, 10_000).forEach(i -> world.gateway(0).receive(sent.get(0), ELSEWHERE));

        avatar.ask.call(7);
        world.run(Duration.ofMillis(80));

        assertThat(avatar.answered).containsExactly(7);
        assertThat(counters.get(Counter.DATAGRAMS_OVER_RATE)).isEqualTo(9900);
    }

    @Test
    void aClientThatFloodsIsEndedWithThatReason() {
        ada.tap(datagram ->
                IntStream.range(0, 1000).forEach(i -> world.gateway(0).receive(datagram, ada.address())));

        world.runUntil("it is ended", () -> ada.client().disconnect().isPresent());

        assertThat(ada.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.RATE_LIMITED);
        assertThat(counters.get(Counter.SESSIONS_FLOODED)).isOne();
    }

    @Test
    void anOutageOfEightSecondsHeals() {
        List<TestGame.Crate> crates = TestGame.row(world, 300);
        game.onTick = server -> crates.forEach(crate -> crate.far.set(server.tick()));
        world.run(Duration.ofSeconds(2));

        ada.setConditions(new Conditions(1, 0, 0, 0));
        avatar.ask.call(7);
        world.run(Duration.ofSeconds(8));
        ada.setConditions(Conditions.PERFECT);
        world.run(Duration.ofSeconds(2));

        assertThat(avatar.answered).containsExactly(7);
        assertThat(crates)
                .allSatisfy(crate -> assertThat(ada.replicaOf(crate).far.get())
                        .isGreaterThan(world.server().tick() - 30));
    }

    @Test
    void aClientThatSendsButNeverAcknowledgesIsEndedWithThatReason() {
        ada.dropNext(Integer.MAX_VALUE);
        world.server().spawn(TestGame.Crate.class);

        // Its own time-out would end it first, so it is told that the gateway is there.
        world.runUntil("it is ended", () -> {
            ada.client().link().packets().onHeard(world.nowNs());
            return !game.left.isEmpty();
        });

        assertThat(counters.get(Counter.SESSIONS_STALLED)).isOne();
        assertThat(counters.get(Counter.SESSIONS_TIMED_OUT)).isZero();
    }

    @Test
    void aClientWhoseAddressChangesInMidHandshakeStillJoins() {
        SimClient bob = world.connect(world.gateway(0), world.token("bob", ""), game, Conditions.PERFECT);
        world.step();
        bob.setPaused(true);
        world.run(Duration.ofMillis(20));

        bob.changeAddress();
        bob.setPaused(false);

        world.runUntil("it joins", () -> bob.client().state() == ThrongClient.State.PLAYING);
        assertThat(counters.get(Counter.HANDSHAKES_BAD_COOKIE)).isPositive();
    }

    @Test
    void eventsThatWereLostArriveWhileTheEngineIsSilent() {
        ada.dropNext(1);
        TestGame.Crate crate = world.server().spawn(TestGame.Crate.class);
        long sent = ada.datagramsReceived();
        world.runUntil("the spawn is sent", () -> ada.datagramsReceived() > sent);
        world.gateway(0).setDownlinkBlocked(true);

        world.run(Duration.ofSeconds(2));

        assertThat(ada.client().world().find(crate.id())).isPresent();
    }
}
