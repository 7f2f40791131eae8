package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.feed.GatewayStatus;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.DisconnectReason;
import io.throng.model.Level;
import io.throng.model.Payload;
import io.throng.model.PayloadId;
import io.throng.model.Transfers;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailoverTest {
    private static final Conditions POOR = new Conditions(0.1, 40_000_000, 20_000_000, 0.02);

    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();
    private final List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway(), world.addGateway());
    private final List<TestGame.Crate> crates = TestGame.row(world, 300);

    @Test
    void playersSpreadByLoadAndPassOverAGatewayThatIsDown() {
        gateways.get(2).kill();
        IntStream.range(0, 10).forEach(i -> world.join("early" + i, gateways.get(0)));

        IntStream.range(0, 20).forEach(i -> join("p" + i, Conditions.PERFECT));

        assertThat(world.engine().gateways()).extracting(GatewayStatus::clients).containsExactly(15, 15);
    }

    @Test
    void aClientWhoseNewGatewayStandsStillBeforeTheEngineHearsOfItGoesBackToItsOldOne() {
        gateways.get(2).kill();
        SimClient ada = join("ada", Conditions.PERFECT);
        SimGateway first = gatewayOf(ada);
        first.setPaused(true);
        world.runUntil("another has accepted her", () -> ada.client().link().moves() == 1);
        gatewayOf(ada).setPaused(true);
        first.setPaused(false);

        world.run(Duration.ofSeconds(15));

        assertThat(game.left).isEmpty();
        assertThat(gatewayOf(ada)).isSameAs(first);
        assertThat(ada.client().link().isReconnecting()).isFalse();
    }

    @Test
    void aClientThatMovesWhileTheEngineStandsStillIsNotGivenUpByItsOldGateway() {
        SimClient ada = join("ada", Conditions.PERFECT);
        SimGateway first = gatewayOf(ada);
        first.setPaused(true);
        world.setEnginePaused(true);
        world.runUntil("another has accepted her", () -> ada.client().link().moves() == 1);
        first.setPaused(false);
        world.run(Duration.ofSeconds(25));

        world.setEnginePaused(false);
        world.run(Duration.ofSeconds(5));

        assertThat(first.counters().get(GatewayCounter.SESSIONS_TIMED_OUT)).isZero();
        assertThat(game.left).isEmpty();
        assertThat(ada.client().link().isReconnecting()).isFalse();
    }

    @Test
    void aClientWhoseGameGetsBusyJustAsItMovesIsNotGivenUpByItsOldGateway() {
        SimClient ada = join("ada", Conditions.PERFECT);
        gatewayOf(ada).drain();
        boolean[] isLosing = {true};
        ada.interfere(
                (datagram, isToClient) -> !(isLosing[0] && ada.client().link().moves() == 1));
        world.runUntil("another has accepted her", () -> ada.client().link().moves() == 1);
        ada.setBusy(true);
        isLosing[0] = false;

        world.run(Duration.ofSeconds(20));
        ada.setBusy(false);
        world.run(Duration.ofSeconds(5));

        assertThat(game.left).isEmpty();
        assertThat(ada.client().link().isReconnecting()).isFalse();
    }

    @Test
    void aClientWhoseNewGatewayCannotReachTheEngineIsNotGivenUpByItsOldOne() {
        gateways.get(2).kill();
        SimClient ada = join("ada", Conditions.PERFECT);
        SimGateway first = gatewayOf(ada);
        SimGateway second = gateways.get(first.equals(gateways.get(0)) ? 1 : 0);
        second.setUplinkBlocked(true);
        first.drain();
        world.runUntil("the other has accepted her", () -> ada.client().link().moves() == 1);
        world.run(Duration.ofSeconds(20));

        second.setUplinkBlocked(false);
        world.run(Duration.ofSeconds(10));

        assertThat(game.left).isEmpty();
        assertThat(ada.client().link().isReconnecting()).isFalse();
        assertThat(first.clientCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 7, 20, 45})
    void aKilledGatewaysClientCarriesOnAsTheSameConnectionWithEveryCallOnce(int stepsBeforeKill) {
        SimClient ada = join("ada", POOR);
        TestGame.Avatar avatar = ada.own(TestGame.Avatar.class);
        TestGame.Crate held = ada.replicaOf(crates.get(0));

        for (int i = 0; i < 200; i++) {
            avatar.ask.call(i);
            avatar.movement.moveTo(i, 1, 0);
            IntStream.range(0, 5).forEach(unused -> world.step());
            if (i == stepsBeforeKill) {
                gatewayOf(ada).kill();
            }
        }
        world.runUntil("all are answered", () -> avatar.answered.size() >= 200);
        world.settle();

        List<Integer> all = IntStream.range(0, 200).boxed().toList();
        assertThat(List.of(avatar.answered, TestGame.onServer(world, ada).asked))
                .containsOnly(all);
        assertThat(TestGame.onServer(world, ada).movement.x()).isEqualTo(199);
        assertThat(held.log).containsExactly("begin 0");
        assertThat(game.left).isEmpty();
        assertThat(world.server().parts.counters.get(EngineCounter.PLAYERS_RESUMED))
                .isOne();
    }

    @Test
    void whatHappenedInTheGapIsThereAfterwards() {
        SimClient ada = join("ada", Conditions.PERFECT);
        TestGame.Avatar avatar = TestGame.onServer(world, ada);
        crates.get(1).setOwner(avatar);
        crates.get(1).secret.set(7);
        world.settle();
        TestGame.Crate replaced = ada.replicaOf(crates.get(5));
        TestGame.Crate removed = ada.replicaOf(crates.get(200));

        gatewayOf(ada).kill();
        world.server().destroy(crates.get(5));
        world.server().destroy(crates.get(200));
        crates.get(1).clearOwner();
        crates.get(2).setOwner(avatar);
        crates.get(250).far.set(99);
        world.run(Duration.ofMillis(100));
        world.server().spawn(TestGame.Board.class);
        TestGame.Letter letter = world.server().spawn(TestGame.Letter.class, each -> each.setOwner(avatar));
        letter.read.call("burn after reading");
        world.server().destroy(letter);
        world.runUntil("it notices", () -> ada.client().isReconnecting());
        world.runUntil("it is back", () -> !ada.client().isReconnecting());
        world.settle();

        assertThat(List.of(replaced.log, removed.log)).containsOnly(List.of("begin 0", "end"));
        assertThat(ada.replicaOf(crates.get(1)).secret.get()).isZero();
        assertThat(ada.replicaOf(crates.get(250)).far.get()).isEqualTo(99);
        assertThat(game.lettersRead).containsExactly("burn after reading");
    }

    @ParameterizedTest(name = "the new gateway starts from a snapshot: {0}")
    @ValueSource(booleans = {false, true})
    void theDefaultViewpointStaysOnTheOldestActorWhateverItsSlot(boolean isFromSnapshot) {
        List<SimGateway> others = gateways.subList(1, 3);
        others.forEach(gateway -> gateway.setPaused(true));
        SimClient ada = join("ada", Conditions.PERFECT);
        others.forEach(gateway -> gateway.setPaused(isFromSnapshot));
        world.server().destroy(crates.get(100));
        world.run(Duration.ofMillis(200));
        // This one takes the crate's slot, which is lower than that of her first avatar.
        world.server()
                .spawn(
                        TestGame.Avatar.class,
                        world.server().connections().get(0),
                        younger -> younger.movement.moveTo(2000, 0, 0));
        world.run(Duration.ofMillis(200));
        if (isFromSnapshot) {
            others.forEach(SimGateway::breakLink);
            others.forEach(gateway -> gateway.setPaused(false));
        }

        gateways.get(0).kill();
        world.runUntil("she has moved", () -> ada.client().link().moves() == 1);
        world.settle();

        assertThat(Stream.of(0, 199).map(i -> ada.replicaOf(crates.get(i)).level()))
                .containsExactly(Level.FOREGROUND, Level.BACKGROUND);
    }

    @Test
    void aClientThatMovesBeforeItsFirstWelcomeStillGetsTheCallsOfAnActorThatHasGone() {
        SimClient ada = world.connect(gateways, world.token("ada", "", gateways.size()), game, Conditions.PERFECT);
        ada.interfere((datagram, isToClient) -> !isToClient || datagram[0] != Datagrams.SEALED);
        world.runUntil("it is admitted", () -> !world.server().connections().isEmpty());
        TestGame.Avatar spare = world.server()
                .spawn(TestGame.Avatar.class, world.server().connections().get(0), each -> {});
        spare.answer.call(1);
        world.server().destroy(spare);
        world.run(Duration.ofMillis(200));
        List<Long> spawned = new ArrayList<>();
        game.onAvatarBegins = spawned::add;

        gatewayOf(ada).kill();
        ada.interfere((datagram, isToClient) -> true);
        world.runUntil("it joins", () -> ada.client().state() == ThrongClient.State.PLAYING);

        assertThat(spawned).contains(spare.id());
        assertThat(ada.client().counters().get(GameCounter.CALLS_WITHOUT_ACTOR)).isZero();
        assertThat(ada.client().world().find(spare.id())).isEmpty();
    }

    @Test
    void anActorThatCameAndWentDoesNotComeBackForTheSakeOfALostAcknowledgement() {
        SimClient ada = join("ada", Conditions.PERFECT);
        gatewayOf(ada).setUplinkBlocked(true);
        TestGame.Avatar spare = world.server()
                .spawn(TestGame.Avatar.class, world.server().connections().get(0), each -> {});
        spare.answer.call(1);
        world.server().destroy(spare);
        world.run(Duration.ofMillis(200));
        List<Long> spawned = new ArrayList<>();
        game.onAvatarBegins = spawned::add;

        gatewayOf(ada).kill();
        world.run(Duration.ofSeconds(3));

        assertThat(ada.client().link().moves()).isOne();
        assertThat(spawned).isEmpty();
    }

    @Test
    void transfersInBothDirectionsSurviveAMove() {
        SimClient ada = join("ada", Conditions.PERFECT);
        byte[] bytes = new byte[400_000];
        new SplittableRandom(1).nextBytes(bytes);
        Payload down = Payload.of(bytes);
        Payload up = Payload.of(Arrays.copyOf(bytes, 300_000));
        Transfers server = TestGame.onServer(world, ada).transfers();
        Transfers client = ada.own(TestGame.Avatar.class).transfers();
        List<PayloadId> arrived = new ArrayList<>();
        server.send(down);
        client.send(up);
        client.receive(down.id()).onDone(got -> arrived.add(got.id()));
        server.receive(up.id()).onDone(got -> arrived.add(got.id()));
        world.run(Duration.ofMillis(500));
        assertThat(arrived).isEmpty();

        gatewayOf(ada).kill();
        world.runUntil("both arrive", () -> arrived.size() == 2);

        assertThat(arrived).containsExactlyInAnyOrder(down.id(), up.id());
    }

    @Test
    void aGatewayThatWakesUpCannotSpeakForThoseWhoLeftIt() {
        SimClient ada = join("ada", Conditions.PERFECT);
        TestGame.Avatar avatar = ada.own(TestGame.Avatar.class);
        SimGateway old = gatewayOf(ada);

        old.setPaused(true);
        avatar.ask.call(1);
        avatar.movement.moveTo(1, 0, 0);
        world.run(Duration.ofSeconds(15));
        avatar.movement.moveTo(2, 0, 0);
        world.run(Duration.ofSeconds(1));
        old.setPaused(false);
        world.run(Duration.ofSeconds(12));

        assertThat(TestGame.onServer(world, ada).asked).containsExactly(1);
        assertThat(TestGame.onServer(world, ada).movement.x()).isEqualTo(2);
        assertThat(ada.client().disconnect()).isEmpty();
        assertThat(world.join("later", old).client().disconnect()).isEmpty();
    }

    @Test
    void aDrainedOrCutOffGatewaysClientsMoveEvenWithExpiredTokens() {
        SimClient ada = join("ada", Conditions.PERFECT);
        world.run(Duration.ofSeconds(61));
        SimGateway first = gatewayOf(ada);

        first.drain();
        world.run(Duration.ofMillis(500));
        SimGateway second = gatewayOf(ada);
        second.setDownlinkBlocked(true);
        world.run(Duration.ofSeconds(3));

        assertThat(List.of(first, second, gatewayOf(ada))).doesNotHaveDuplicates();
        assertThat(first.clientCount()).isZero();
        world.settle();
        assertThat(ada.client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void aClientThatDoesNotComeBackLosesItsActorsAndCannotResumeLater() {
        SimClient ada = join("ada", Conditions.PERFECT);

        ada.setPaused(true);
        gatewayOf(ada).kill();
        world.run(Duration.ofSeconds(40));
        assertThat(game.left).isEmpty();
        world.runUntil("it has left", () -> !game.left.isEmpty());
        ada.setPaused(false);
        world.run(Duration.ofSeconds(2));

        assertThat(world.server().actors(TestGame.Avatar.class)).isEmpty();
        assertThat(ada.client().state()).isEqualTo(ThrongClient.State.DISCONNECTED);
    }

    @Test
    void aKickedClientLearnsWhyEvenIfTheCloseIsLost() {
        SimClient ada = join("ada", Conditions.PERFECT);
        ada.setConditions(new Conditions(1, 0, 0, 0));
        world.server().kick(world.server().connections().get(0), "cool off");
        world.run(Duration.ofMillis(500));

        ada.setConditions(Conditions.PERFECT);
        world.run(Duration.ofSeconds(2));

        assertThat(ada.client().disconnect()).contains(new Disconnect(DisconnectReason.KICKED, "cool off"));
    }

    @Test
    void whenNoGatewayHasAnEngineClientsWaitOutAPauseAndAreThenTold() {
        SimClient ada = join("ada", Conditions.PERFECT);

        gateways.forEach(gateway -> gateway.setDownlinkBlocked(true));
        // A gateway gets a new link when it dials again, so block the link on every step.
        world.afterEachStep(() -> gateways.forEach(gateway -> gateway.setDownlinkBlocked(true)));
        world.run(Duration.ofSeconds(3));
        assertThat(ada.client().isReconnecting()).isTrue();
        world.run(Duration.ofSeconds(37));
        assertThat(ada.client().disconnect()).isEmpty();
        world.run(Duration.ofSeconds(10));

        assertThat(ada.client().disconnect().map(Disconnect::reason)).contains(DisconnectReason.SERVER_GONE);
    }

    private SimClient join(String name, Conditions conditions) {
        SimClient client = world.connect(gateways, world.token(name, "", gateways.size()), game, conditions);
        world.runUntil(name + " joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        return client;
    }

    private SimGateway gatewayOf(SimClient client) {
        return gateways.get(client.client().link().gateway());
    }
}
