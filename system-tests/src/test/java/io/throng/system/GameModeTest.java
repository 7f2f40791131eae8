package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ClientRpc;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.World;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GameModeTest implements GameMode {
    static final class Hero extends MorpheusActor {
        final List<String> heard = new ArrayList<>();
        final Movement movement = movement().clientAuthority();
        final ClientRpc<String> whisper =
                clientRpc("whisper", String.class, this::hear).anyClient().vet((text, caller) -> !text.equals("rude"));
        final MulticastRpc<String> say =
                multicastRpc("say", String.class, this::hear).fromAuthority();
        final MulticastRpc<String> shout =
                multicastRpc("shout", String.class, this::hear).toEveryone();

        private void hear(String text) {
            heard.add(text + " from "
                    + caller().map(from -> from.playerId() + from.playerData()).orElse("the server"));
        }
    }

    static final class Match extends MorpheusActor {
        final IntProperty round = intProperty("round", 0, 9).initial(1);
    }

    private final List<Admission> undecided = new ArrayList<>();
    private final List<Object> log = new ArrayList<>();
    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new).gameState(Match.class, Match::new);
    }

    @Override
    public void admit(ServerWorld server, Admission request) {
        if (request.playerId().startsWith("slow")) {
            undecided.add(request);
        } else {
            server.offload(
                    () -> !request.playerData().equals("banned"),
                    isWelcome -> {
                        if (isWelcome) {
                            request.accept();
                        } else {
                            request.refuse("you are banned");
                        }
                    },
                    log::add);
        }
    }

    @Override
    public void join(ServerWorld server, Connection player) {
        player.player(Hero.class).orElseThrow().movement.moveTo(player.id(), 0, 0);
    }

    @Override
    public void leave(ServerWorld server, Connection player) {
        log.add(player.playerId() + " left");
    }

    @Override
    public void joined(World client) {
        log.add("holds " + client.actorCount() + " in round "
                + client.gameState(Match.class).round.get());
    }

    @Test
    void aPlayerGetsItsActorAndTheGameStateAndHearsWhenItHoldsTheWorld() {
        SimClient alice = world.join("alice");

        assertThat(alice.own(Hero.class).movement.x()).isEqualTo(1);
        assertThat(alice.client().world().gameState(Match.class).level()).isEqualTo(Level.FOREGROUND);
        assertThat(log).containsExactly("holds 2 in round 1");
    }

    @Test
    void aRefusedPlayerIsToldWhyAndNeverExists() {
        SimClient eve = connect("eve", "banned");
        world.settle();

        assertThat(eve.client().disconnect()).contains(new Disconnect(DisconnectReason.REFUSED, "you are banned"));
        assertThat(log).isEmpty();
    }

    @Test
    void admissionMayTakeAWhileButNotForEver() {
        SimClient patient = connect("slow", "");
        world.run(Duration.ofSeconds(1));
        SimClient forgotten = connect("slower", "");
        world.run(Duration.ofSeconds(15));
        assertThat(world.server().connections()).isEmpty();

        undecided.get(0).accept();
        world.run(Duration.ofSeconds(20));

        assertThat(patient.client().state()).isEqualTo(ThrongClient.State.PLAYING);
        assertThat(forgotten.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.REFUSED);
    }

    @Test
    void acceptingSomeoneWhoHasGoneLeavesNoActor() {
        SimClient hasty = connect("slow", "");
        world.run(Duration.ofSeconds(1));
        hasty.client().close();
        world.run(Duration.ofSeconds(1));

        undecided.get(0).accept();
        world.settle();

        assertThat(world.server().actors(Hero.class)).isEmpty();
        assertThat(log).isEmpty();
    }

    @Test
    void offloadedWorkAllComesBackWithItsResultOrItsFailure() {
        IntStream.range(0, 200)
                .forEach(i -> world.server()
                        .offload(() -> 1000 / (199 - i), log::add, failure -> log.add(failure.getClass())));
        world.settle();

        assertThat(log).hasSize(200).endsWith(1000, ArithmeticException.class);
    }

    @Test
    void aRelayedCallIsVettedAndNamesItsCallerButNotItsData() {
        SimClient alice = connect("alice", "private");
        SimClient bob = world.join("bob");
        world.settle();
        Hero target = alice.replicaOf(bob.own(Hero.class));

        target.whisper.call("rude");
        target.whisper.call("psst");
        alice.own(Hero.class).say.call("hello");
        assertThatThrownBy(() -> target.say.call("forged"))
                .hasMessageContaining("only by the server and the authoritative client");
        world.settle();

        assertThat(bob.own(Hero.class).heard).containsExactly("psst from alice");
        assertThat(bob.replicaOf(alice.own(Hero.class)).heard).containsExactly("hello from alice");
        assertThat(world.server().parts.counters.get(EngineCounter.CALLS_VETOED))
                .isOne();
    }

    @Test
    void aMulticastToEveryoneReachesTheBackgroundAndASpatialQueryFindsTheNear() {
        List<Hero> crowd = IntStream.range(0, 30)
                .mapToObj(i -> world.server().spawn(Hero.class, hero -> hero.movement.moveTo(10 + i, 0, 0)))
                .toList();
        SimClient alice = world.join("alice");

        crowd.get(29).say.call("unheard");
        crowd.get(29).shout.call("oi");
        world.settle();

        assertThat(alice.replicaOf(crowd.get(29)).heard).containsExactly("oi from the server");
        assertThat(world.server().near(new Vector3(20.2, 0, 0), 1.5, Hero.class))
                .containsExactly(crowd.get(10), crowd.get(11), crowd.get(9));
    }

    private SimClient connect(String playerId, String data) {
        return world.connect(world.gateway(0), world.token(playerId, data), this, Conditions.PERFECT);
    }
}
