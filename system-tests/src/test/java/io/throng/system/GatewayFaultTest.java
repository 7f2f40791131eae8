package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.settings.TransferSettings;
import io.throng.model.internal.values.ActorId;
import io.throng.system.TestGame.Avatar;
import io.throng.system.TestGame.Crate;
import io.throng.system.TestGame.Letter;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GatewayFaultTest {
    private final TestGame game = new TestGame();
    private final Simulation world =
            new Simulation(game, new EngineSettings(TestGame.small(500), TransferSettings.DEFAULT, 1, null), 1);
    private final List<Crate> crates = TestGame.row(world, 300);
    private final SimGateway gateway = world.gateway(0);
    private final SimClient alice = world.join("alice");
    private final Avatar avatar = alice.own(Avatar.class);

    @Test
    void aGatewayAttachesToARunningWorldAndItsClientsSeeTheOthers() {
        world.run(Duration.ofSeconds(5));
        SimClient bob = world.join("bob", world.addGateway());

        bob.own(Avatar.class).movement.moveTo(1, 2, 0);
        world.settle();

        assertThat(alice.replicaOf(bob.own(Avatar.class)).movement.y()).isEqualTo(2);
        assertThat(bob.client().world().actorCount()).isEqualTo(302);
    }

    @Test
    void aGatewayThatFallsBehindResynchronisesWithoutLosingACall() {
        SimClient bob = world.join("bob", world.addGateway());
        Avatar onServer = TestGame.onServer(world, alice);
        game.onTick = server -> crates.forEach(crate -> crate.far.set(server.tick()));

        gateway.setDownlinkBlocked(true);
        for (int number = 0; number < 100; number++) {
            gateway.setDownlinkBlocked(number < 50);
            avatar.ask.call(number);
            world.run(Duration.ofMillis(20));
            assertThat(world.server().tick() - bob.client().world().tick()).isLessThan(5);
        }
        game.onTick = server -> {};
        world.settle();

        assertThat(world.server().parts.counters.get(EngineCounter.GATEWAYS_CUT_OFF))
                .isOne();
        assertThat(gateway.counters().get(GatewayCounter.RESYNCS)).isOne();
        assertThat(onServer.asked).isEqualTo(IntStream.range(0, 100).boxed().toList());
        assertThat(avatar.answered).isEqualTo(onServer.asked);
    }

    @Test
    void callsAndWritesThatTheGatewayAcknowledgedAndThenLostAreSentAgain() {
        gateway.setUplinkBlocked(true);
        avatar.ask.call(1);
        avatar.aim.set(5);
        world.run(Duration.ofMillis(500));

        gateway.setUplinkBlocked(false);
        gateway.breakLink();
        world.settle();

        assertThat(avatar.answered).containsExactly(1);
        assertThat(TestGame.onServer(world, alice).aim.get()).isEqualTo(5);
    }

    @Test
    void aCallOnAnActorThatCameAndWentDuringTheBreakStillRuns() {
        gateway.setDownlinkBlocked(true);
        Letter letter =
                world.server().spawn(Letter.class, world.server().connections().get(0), spawned -> {});
        letter.read.call("in a bottle");
        world.server().destroy(letter);
        world.server().destroy(crates.get(0));
        world.run(Duration.ofMillis(200));
        Crate tenant = world.server().spawn(Crate.class);

        gateway.breakLink();
        world.settle();

        assertThat(game.lettersRead).containsExactly("in a bottle");
        assertThat(ActorId.slot(tenant.id()))
                .isEqualTo(ActorId.slot(crates.get(0).id()));
        assertThat(alice.replicaOf(tenant).log).containsExactly("begin 0");
    }

    @Test
    void whoJoinedAndLeftDuringTheBreakIsSettledByTheSnapshot() {
        gateway.setUplinkBlocked(true);
        SimClient bob = world.connect(gateway, world.token("bob", ""), game, Conditions.PERFECT);
        alice.client().close();
        world.run(Duration.ofMillis(500));

        gateway.setUplinkBlocked(false);
        gateway.breakLink();
        world.settle();

        assertThat(world.server().connections())
                .extracting(Connection::playerId)
                .containsExactly("bob");
        assertThat(bob.client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void aGatewayThatStopsTellsBothSides() {
        gateway.stop();
        world.settle();

        assertThat(alice.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_GONE);
        assertThat(game.left).containsExactly("alice");
    }

    @Test
    void theEngineGivesUpOnAGatewayThatStaysSilent() {
        gateway.setPaused(true);
        world.run(Duration.ofSeconds(44));
        assertThat(game.left).isEmpty();
        world.run(Duration.ofSeconds(2));
        assertThat(game.left).containsExactly("alice");

        gateway.setPaused(false);
        world.run(Duration.ofSeconds(11));
        assertThat(world.join("bob").client().world().actorCount()).isEqualTo(301);
    }
}
