package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.model.DisconnectReason;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.protocol.internal.seal.Datagrams;
import io.throng.system.TestGame.Avatar;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    private final TestGame game = new TestGame();
    private final Simulation world = game.simulate();

    @Test
    void leavingDestroysThatClientsActors() {
        SimClient alice = world.join("alice");
        SimClient bob = world.join("bob");
        Avatar avatar = alice.own(Avatar.class);

        alice.client().close();
        world.settle();

        assertThat(game.left).containsExactly("alice");
        assertThat(bob.client().world().find(avatar.id())).isEmpty();
        assertThat(avatar.isAlive()).isFalse();
    }

    @Test
    void silenceEndsBothSidesButAShortOutageDoesNot() {
        SimClient alice = world.join("alice");
        alice.setConditions(new Conditions(1, 0, 0, 0));
        world.run(Duration.ofSeconds(8));
        alice.setConditions(Conditions.PERFECT);
        world.run(Duration.ofSeconds(20));
        assertThat(alice.client().state()).isEqualTo(ThrongClient.State.PLAYING);

        alice.setConditions(new Conditions(1, 0, 0, 0));
        world.run(Duration.ofSeconds(11));
        assertThat(game.left).containsExactly("alice");

        // To the client this looks like a server's pause, which it waits out.
        world.run(Duration.ofSeconds(35));
        assertThat(reason(alice)).isEqualTo(DisconnectReason.TIMED_OUT);
    }

    @Test
    void eachWayOfNotGettingInHasItsReason() {
        SimGateway small = world.addGateway(1);
        world.join("first", small);
        SimClient surplus = world.connect(small, world.token("surplus", ""), game, Conditions.PERFECT);
        SimClient unheard =
                world.connect(world.gateway(0), world.token("unheard", ""), game, new Conditions(1, 0, 0, 0));
        SimClient cursed = world.connect(world.gateway(0), world.token("cursed", ""), game, Conditions.PERFECT);

        world.run(Duration.ofSeconds(11));

        assertThat(Stream.of(surplus, unheard, cursed).map(ConnectionTest::reason))
                .containsExactly(DisconnectReason.FULL, DisconnectReason.NO_ANSWER, DisconnectReason.REFUSED);
        assertThat(world.server().actorCount()).isOne();
    }

    @Test
    void replayingEverythingAClientEverSentDoesNothing() {
        List<byte[]> recorded = new ArrayList<>();
        SimClient alice = world.connect(world.gateway(0), world.token("alice", ""), game, Conditions.PERFECT);
        alice.tap(recorded::add);
        world.settle();
        Avatar onServer = TestGame.onServer(world, alice);
        alice.own(Avatar.class).ask.call(1);
        world.settle();

        List.copyOf(recorded).forEach(datagram -> world.gateway(0).receive(datagram, alice.address()));
        world.settle();
        alice.client().close();
        world.settle();
        recorded.forEach(datagram -> world.gateway(0).receive(datagram, alice.address()));
        world.settle();

        assertThat(onServer.asked).containsExactly(1);
        assertThat(world.server().connections()).isEmpty();
        assertThat(game.left).containsExactly("alice");
    }

    @Test
    void noiseIsDroppedAndCounted() {
        SimClient alice = world.join("alice");
        var random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            byte[] noise = new byte[i % 1500];
            random.nextBytes(noise);
            if (noise.length > 1) {
                noise[0] = (byte) (2 + i % 6);
                noise[1] = Datagrams.VERSION;
            }
            world.gateway(0).receive(noise, alice.address());
        }
        world.settle();

        assertThat(world.gateway(0).counters().snapshot())
                .containsOnlyKeys("datagrams-malformed", "datagrams-without-session", "handshakes-bad-cookie");
        assertThat(world.gateway(0).counters().snapshot().values().stream()
                        .mapToLong(count -> count)
                        .sum())
                .isEqualTo(2000);
        assertThat(alice.client().state()).isEqualTo(ThrongClient.State.PLAYING);
    }

    @Test
    void anOlderClientSkipsWhatItDoesNotKnow() {
        final class Crate extends MorpheusActor {
            final IntProperty gone = intProperty("gone", 0, 9).initial(4);
            final IntProperty near = intProperty("near", 0, 1_000_000);
        }
        TestGame.Crate crate = TestGame.row(world, 1).get(0);
        crate.near.set(12);
        SimClient old = world.connect(
                world.gateway(0),
                world.token("old", ""),
                types -> types.add(Crate.class, Crate::new),
                Conditions.PERFECT);
        world.settle();
        crate.ring.call("unknown to it");
        world.settle();

        assertThat(old.client().world().actors(Crate.class))
                .singleElement()
                .matches(copy -> copy.near.get() == 12 && copy.gone.get() == 4);
    }

    @Test
    void anIncompatibleClientIsToldTheDifference() {
        final class Crate extends MorpheusActor {
            Crate() {
                floatProperty("near");
            }
        }
        SimClient odd = world.connect(
                world.gateway(0),
                world.token("odd", ""),
                types -> types.add(Crate.class, Crate::new),
                Conditions.PERFECT);
        world.settle();

        assertThat(odd.client().disconnect())
                .contains(new Disconnect(
                        DisconnectReason.INCOMPATIBLE,
                        "Crate.near is float on this client, but int 0..1000000 on the server"));
    }

    private static DisconnectReason reason(SimClient client) {
        return client.client().disconnect().orElseThrow().reason();
    }
}
