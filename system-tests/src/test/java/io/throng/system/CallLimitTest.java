package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.Disconnect;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallLimitTest implements GameMode {
    static final class Talker extends MorpheusActor {
        final List<String> heard = new ArrayList<>();
        final ServerRpc<String> say = serverRpc("say", String.class, heard::add).limit(2);
        final ServerRpc<String> spam = serverRpc("spam", String.class, heard::add);
        final ClientRpc<String> whisper =
                clientRpc("whisper", String.class, heard::add).anyClient();
        final MulticastRpc<String> shout =
                multicastRpc("shout", String.class, text -> {}).toEveryone().fromAuthority();
    }

    private final TestWorld world = TestWorld.of(() -> this);

    @Override
    public void declare(ActorTypes types) {
        types.player(Talker.class, Talker::new);
    }

    @Test
    void aDeclaredLimitDropsOnlyThatClientsExcess() {
        TestClient ada = world.join();
        TestClient bob = world.join();

        IntStream.range(0, 10).forEach(i -> ada.own(Talker.class).say.call("a" + i));
        bob.own(Talker.class).say.call("b");
        world.settle();
        ada.own(Talker.class).say.call("later");
        world.settle();

        assertThat(ada.onServer(Talker.class).heard).containsExactly("a0", "a1", "a2", "a3", "later");
        assertThat(bob.onServer(Talker.class).heard).containsExactly("b");
    }

    @Test
    void aClientThatKeepsCallingFarTooFastIsEndedWithTheRpcsName() {
        TestClient ada = world.join();
        Talker talker = ada.own(Talker.class);

        world.runUntil("it is ended", () -> {
            for (int i = 0; i < 8 && talker.isAlive(); i++) {
                talker.spam.tryCall("");
            }
            return ada.client().disconnect().isPresent();
        });

        assertThat(ada.client().disconnect())
                .contains(new Disconnect(
                        DisconnectReason.RATE_LIMITED, "this client called Talker.spam more than 500 times a second"));
    }

    @Test
    void clientsCannotGetAnotherDisconnectedByRelayingToIt() {
        TestClient victim = world.join();
        List<TestClient> gang = Stream.generate(world::join).limit(24).toList();
        world.settle();
        victim.link().loss(1);

        for (int round = 0; round < 4; round++) {
            gang.forEach(
                    each -> each.replicaOf(victim.own(Talker.class)).whisper.call("x".repeat(20_000)));
            world.run(Duration.ofSeconds(1));
        }
        victim.link().loss(0);
        world.settle();

        assertThat(victim.client().disconnect()).isEmpty();
        assertThat(victim.own(Talker.class).heard).hasSizeBetween(10, 16);
    }

    @Test
    void oneClientGetsOnlySoManyBytesRelayed() {
        TestClient ada = world.join();
        TestClient bob = world.join();
        world.settle();

        IntStream.range(0, 100)
                .forEach(i -> bob.replicaOf(ada.own(Talker.class)).whisper.call("x".repeat(1000)));
        world.settle();

        assertThat(ada.own(Talker.class).heard).hasSizeBetween(60, 70);
    }

    @Test
    void aFullBufferPushesBackAtBothEndsAndLosesNothing() {
        TestClient ada = world.join();
        Talker local = ada.own(Talker.class);
        Talker remote = ada.onServer(Talker.class);
        String text = "x".repeat(10_000);

        long up = Stream.generate(() -> local.spam.tryCall(text))
                .limit(1000)
                .takeWhile(isSent -> isSent)
                .count();
        long down = Stream.generate(() -> remote.whisper.tryCall(text))
                .limit(1000)
                .takeWhile(isSent -> isSent)
                .count();
        world.settle();

        assertThat(List.of(up, down)).containsOnly(53L);
        assertThat(List.of(local.heard.size(), remote.heard.size())).containsOnly(53);
        assertThat(remote.whisper.tryCall(text)).isTrue();
    }

    @Test
    void othersMulticastsNeitherDelayNorEndAClientOnANarrowLink() {
        var simulation = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        SimClient victim = simulation.join("victim");
        List<SimClient> gang = List.of(simulation.join("a"), simulation.join("b"), simulation.join("c"));
        Talker remote =
                simulation.server().connections().get(0).player(Talker.class).orElseThrow();
        victim.setLinkKbps(64);

        for (int round = 0; round < 300; round++) {
            gang.forEach(each -> each.own(Talker.class).shout.call("x".repeat(1000)));
            if (round == 280) {
                remote.whisper.call("now");
            }
            simulation.run(Duration.ofMillis(140));
        }

        assertThat(victim.client().disconnect()).isEmpty();
        assertThat(victim.own(Talker.class).heard).containsExactly("now");
        assertThat(simulation.gateway(0).counters().get(GatewayCounter.MULTICASTS_SHED))
                .isBetween(300L, 700L);
    }
}
