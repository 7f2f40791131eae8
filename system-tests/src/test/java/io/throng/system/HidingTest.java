package io.throng.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Crowd;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.ClientRpc;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimGateway;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HidingTest {
    private static final String SECRET = "the-secret";
    private static final int SECRET_NUMBER = 0x5EC2E7A1;

    static final class Game implements GameMode {
        final class Thief extends MorpheusActor {
            final Movement movement = movement();
            final Property<String> name = stringProperty("name", 20).level(Level.BACKGROUND);
            final Property<String> plan = stringProperty("plan", 20);
            final IntProperty loot = intProperty("loot", 0, Integer.MAX_VALUE).level(Level.BACKGROUND);
            final MulticastRpc<String> shout = multicastRpc("shout", String.class, log::add);
            final MulticastRpc<String> announce =
                    multicastRpc("announce", String.class, log::add).toEveryone();
            final ClientRpc<String> whisper =
                    clientRpc("whisper", String.class, text -> log.add(text + " " + loot.get()));
            final ClientRpc<String> hiss =
                    clientRpc("hiss", String.class, text -> {}).unreliable();
            final ServerRpc<String> poke =
                    serverRpc("poke", String.class, log::add).anyClient().onRefused((text, why) -> log.add(why.name()));

            @Override
            protected void beginPlay() {
                log.add("begin " + name.get());
            }

            @Override
            protected void endPlay() {
                log.add("end");
            }
        }

        static final class Player extends MorpheusActor {
            final Movement movement = movement().attachable();
            final Property<Optional<Thief>> suspect = referenceProperty("suspect", Thief.class);
        }

        final List<String> log = new ArrayList<>();

        @Override
        public void declare(ActorTypes types) {
            types.player(Player.class, Player::new).add(Thief.class, Thief::new);
        }

        @Override
        public void admit(ServerWorld world, Admission request) {
            (request.playerId().equals("fan") ? request.asSpectator() : request).accept();
        }
    }

    private final Simulation world = new Simulation(new Game(), new EngineSettings(TestGame.small(500)), 1);
    private final ServerWorld server = world.server();
    private final List<SimGateway> gateways = List.of(world.gateway(0), world.addGateway());
    private final Watcher owner = new Watcher("owner");
    private final Watcher other = new Watcher("other");
    private final Game.Thief thief = server.spawn(Game.Thief.class, made -> {
        made.name.set("Robin");
        made.setOwner(owner.player());
    });

    @ParameterizedTest(name = "from {0} m")
    @ValueSource(ints = {0, 55, 500})
    void nothingOfAHiddenActorReachesOthersAtAnyLevel(int metres) {
        IntStream.rangeClosed(1, 20)
                .forEach(i -> server.spawn(Game.Player.class, made -> made.movement.moveTo(10 * i, 0, 0)));
        thief.movement.teleport(metres, 0, 0);
        world.settle();
        Game.Thief ownersCopy = owner.client.replicaOf(thief);
        assertThat(other.client.replicaOf(thief).level())
                .isEqualTo(metres == 0 ? Level.FOREGROUND : metres == 55 ? Level.MIDGROUND : Level.BACKGROUND);

        thief.plan.set(SECRET);
        thief.name.set(SECRET);
        thief.loot.set(SECRET_NUMBER);
        server.hide(thief);
        thief.shout.call(SECRET);
        thief.announce.call(SECRET);
        world.settle();
        thief.boost();
        server.focus(other.connection()).pin(thief);
        gateways.forEach(SimGateway::breakLink);
        world.settle();
        var latecomer = new Watcher("latecomer");
        server.kick(latecomer.connection(), "its last values leave the thief out too");
        world.settle();
        assertThat(ownersCopy.loot.get()).isEqualTo(SECRET_NUMBER);
        server.destroy(thief);
        world.settle();

        assertThat(other.game.log).containsExactly("begin Robin", "end");
        assertThat(owner.game.log).containsExactly("begin Robin", SECRET, SECRET, "end");
        assertThat(owner.secretsFound()).isEqualTo(2);
        assertThat(other.secretsFound() + latecomer.secretsFound()).isZero();
    }

    @Test
    void itIsShownAgainWithItsIdItsPresentValuesAndTheReferencesToIt() {
        other.player().suspect.set(Optional.of(thief));
        world.settle();
        Game.Thief ownersCopy = owner.client.replicaOf(thief);
        Property<Optional<Game.Thief>> suspect = other.client.own(Game.Player.class).suspect;

        thief.shout.call("poof");
        server.hide(thief);
        thief.name.set("Hood");
        world.settle();
        assertThat(server.isHidden(thief)).isTrue();
        assertThat(suspect.get()).isEmpty();
        server.show(thief);
        thief.shout.call("boo");
        world.settle();

        assertThat(other.game.log).containsExactly("begin Robin", "poof", "end", "begin Hood", "boo");
        assertThat(suspect.get().orElseThrow().id()).isEqualTo(thief.id());
        assertThat(owner.game.log).containsExactly("begin Robin", "poof", "boo");
        assertThat(owner.client.replicaOf(thief)).isSameAs(ownersCopy);
    }

    @Test
    void itMovesWithItsOwnershipWhileHidden() {
        server.hide(thief);
        world.settle();
        thief.whisper.call("farewell");
        thief.setOwner(other.player());
        thief.plan.set(SECRET);
        world.settle();

        assertThat(owner.game.log).containsExactly("begin Robin", "farewell 0", "end");
        assertThat(owner.secretsFound()).isZero();
        assertThat(other.client.replicaOf(thief).plan.get()).isEqualTo(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"no break", "a resynchronisation", "a move"})
    void aCallToAnOwnerWhoNeverGotToHoldItStillRunsOnce(String interruption) {
        server.hide(thief);
        world.settle();
        SimGateway gateway = gateways.get(other.client.client().link().gateway());
        gateway.setDownlinkBlocked(!interruption.equals("no break"));

        thief.setOwner(other.player());
        thief.loot.set(5);
        thief.whisper.call("briefly yours");
        thief.clearOwner();
        thief.loot.set(SECRET_NUMBER);
        world.run(Duration.ofMillis(200));
        switch (interruption) {
            case "a move" -> gateway.kill();
            case "a resynchronisation" -> gateway.breakLink();
            default -> {}
        }
        world.run(Duration.ofSeconds(5));
        world.settle();

        assertThat(other.game.log).containsExactly("begin Robin", "briefly yours 5", "end");
        assertThat(other.secretsFound()).isZero();
    }

    @Test
    void aFormerOwnerIsNotSentItAgainOnceAnotherActorHasItsSlot() {
        server.hide(thief);
        world.settle();
        SimGateway gateway = gateways.get(owner.client.client().link().gateway());
        gateway.setDownlinkBlocked(true);
        thief.hiss.call("never sent again");
        thief.clearOwner();
        world.run(Duration.ofMillis(100));
        server.destroy(thief);
        world.run(Duration.ofMillis(200));
        server.spawn(Game.Thief.class, made -> made.setOwner(owner.player()))
                .whisper
                .call("psst");
        world.run(Duration.ofMillis(100));

        gateway.kill();
        world.run(Duration.ofSeconds(5));

        assertThat(owner.client.client().disconnect()).isEmpty();
        assertThat(owner.game.log).containsExactly("begin Robin", "end", "begin ", "psst 0");
    }

    @Test
    void aKickedOwnersLastCallsStillRunWhenTheyAreSentAgain() {
        server.hide(thief);
        world.settle();
        SimGateway gateway = gateways.get(other.client.client().link().gateway());
        gateway.setDownlinkBlocked(true);

        thief.setOwner(other.player());
        thief.loot.set(5);
        thief.whisper.call("last words");
        server.kick(other.connection(), "over");
        world.run(Duration.ofMillis(200));
        thief.clearOwner();
        world.run(Duration.ofMillis(200));
        gateway.breakLink();
        world.runUntil("it is over", () -> other.client.client().disconnect().isPresent());

        assertThat(other.game.log).containsExactly("begin Robin", "last words 5", "end");
    }

    @Test
    void followingItDoesNotGiveAwayWhereItGoes() {
        Game.Player landmark = server.spawn(Game.Player.class, made -> made.movement.moveTo(900, 0, 0));
        IntStream.range(0, 20).forEach(i -> server.spawn(Game.Player.class));
        world.settle();
        other.client.client().focus().follow(other.client.replicaOf(thief));
        world.settle();

        server.hide(thief);
        thief.movement.teleport(900, 0, 0);
        world.settle();
        world.settle();

        assertThat(other.client.replicaOf(landmark).level()).isEqualTo(Level.BACKGROUND);
    }

    @Test
    void anotherClientsCallIsRefusedAsIfItWereGone() {
        world.settle();
        other.client.replicaOf(thief).poke.call("poke");
        server.hide(thief);
        world.settle();

        assertThat(other.game.log).containsExactlyInAnyOrder("begin Robin", "NO_ACTOR", "end");
    }

    @Test
    void itsRidersAreDetachedAndItTakesNoNewOnes() {
        Game.Player rider = other.player();
        rider.movement.attachTo(thief.movement, Vector3.ZERO, 0);
        server.hide(thief);

        assertThat(rider.movement.parent()).isEmpty();
        assertThatThrownBy(() -> rider.movement.attachTo(thief.movement, Vector3.ZERO, 0))
                .hasMessageContaining("everyone sees");
    }

    @Test
    void aRiderThatIsNeverSeenToGetOffRidesOnTheParentThatIsShownAgain() {
        IntStream.range(0, 20).forEach(i -> server.spawn(Game.Player.class));
        Game.Player cart = server.spawn(Game.Player.class, made -> made.movement.moveTo(800, 0, 0));
        Game.Player rider = server.spawn(Game.Player.class);
        rider.movement.attachTo(cart.movement, Vector3.ZERO, 0);
        Crowd crowd = other.client.client().crowd();
        world.settle();
        Game.Player copy = other.client.replicaOf(rider);
        Game.Player firstCart = other.client.replicaOf(cart);

        // The rider is in the background, which gets no update in this short time.
        server.hide(cart);
        world.runUntil("the cart has gone", () -> !firstCart.isAlive());
        server.show(cart);
        cart.movement.teleport(960, 0, 0);
        rider.movement.attachTo(cart.movement, Vector3.ZERO, 0);
        world.settle();

        assertThat(copy.movement.x()).isEqualTo(960);
        assertThat(crowd.pose(copy, other.client.client().world().time())
                        .position()
                        .x())
                .isEqualTo(960);
    }

    @Test
    void aJoinerIsNotSentItAsTheLastParentOfADestroyedRider() {
        Game.Player rider =
                server.spawn(Game.Player.class, made -> made.movement.attachTo(thief.movement, Vector3.ZERO, 0));
        world.settle();
        var joiner = new Game();
        world.connect(gateways, world.token("joiner", "", 2), joiner, Conditions.PERFECT);
        world.runUntil("the server admits it", () -> server.connection("joiner").isPresent());

        server.destroy(rider);
        server.hide(thief);
        world.settle();

        assertThat(joiner.log).isEmpty();
    }

    @Test
    void aSpectatorSeesTheWorldHasNoActorAndCanBeMadeAPlayer() {
        var fan = new Watcher("fan");
        world.settle();
        assertThat(fan.connection().isSpectator()).isTrue();
        assertThat(fan.client.client().world().actors(Game.Player.class)).hasSize(2);
        assertThat(fan.client.client().own(Game.Player.class)).isEmpty();

        server.spawn(Game.Player.class, fan.connection(), made -> {});
        world.settle();
        assertThat(fan.connection().isSpectator()).isFalse();
        assertThat(fan.client.client().own(Game.Player.class)).isPresent();
    }

    /** A client, and every bit that has reached it. */
    private final class Watcher {
        final Game game = new Game();
        final SimClient client;
        private final String playerId;
        private final StringBuilder bits = new StringBuilder();

        Watcher(String playerId) {
            this.playerId = playerId;
            client = world.connect(gateways, world.token(playerId, "", 2), game, Conditions.PERFECT);
            client.client()
                    .link()
                    .observePackets(
                            (packet, offset, length) -> bits.append(SecrecyTest.bitsOf(Arrays.copyOf(packet, length))));
            world.runUntil("it joins", () -> client.client().state() == ThrongClient.State.PLAYING);
        }

        Connection connection() {
            return server.connection(playerId).orElseThrow();
        }

        Game.Player player() {
            return connection().player(Game.Player.class).orElseThrow();
        }

        long secretsFound() {
            String number = new StringBuilder(Integer.toBinaryString(SECRET_NUMBER))
                    .reverse()
                    .toString();
            return Stream.of(SecrecyTest.bitsOf(SECRET.getBytes(UTF_8)), number)
                    .filter(secret -> bits.indexOf(secret) >= 0)
                    .count();
        }
    }
}
