package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What the server wrote or called before a kick, a destroy or a stop reaches the client before that does. */
class LastWordsTest implements GameMode {
    final class Hero extends MorpheusActor {
        final Movement movement = movement();
        final IntProperty place = intProperty("place", 0, 100);
        final Property<String> medal = stringProperty("medal", 20).only(Condition.OWNER_ONLY);
        final ClientRpc<String> tell = clientRpc("tell", String.class, heard::add);
        final MulticastRpc<String> announce =
                multicastRpc("announce", String.class, heard::add).toEveryone();

        @Override
        protected void endPlay() {
            if (!world().isServer()) {
                heard.add("place " + place.get() + ", " + medal.get());
            }
        }
    }

    final class Purse extends MorpheusActor {
        final IntProperty coins = intProperty("coins", 0, 100);

        Purse() {
            ownerOnly();
        }

        @Override
        protected void endPlay() {
            if (!world().isServer()) {
                heard.add(coins.get() + " coins");
            }
        }
    }

    private final List<String> heard = new ArrayList<>();

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new).add(Purse.class, Purse::new);
    }

    static Stream<Arguments> endings() {
        List<Named<BiConsumer<Simulation, Connection>>> endings = List.of(
                Named.of("a kick", (world, player) -> world.server().kick(player, "over")),
                Named.of("a ban", (world, player) -> world.server().ban(player.playerId(), "over")),
                Named.of("the engine's stop", (world, player) -> world.stopEngine()),
                Named.of("the gateway's stop", (world, player) -> {
                    world.run(Duration.ofMillis(50));
                    world.gateway(0).beginStop();
                }),
                Named.of("a kick while the engine link is broken", (world, player) -> {
                    world.gateway(0).setDownlinkBlocked(true);
                    world.server().kick(player, "over");
                    world.run(Duration.ofMillis(500));
                    world.gateway(0).breakLink();
                }));
        return endings.stream().flatMap(ending -> Stream.of(0.0, 0.3).map(loss -> Arguments.of(ending, loss)));
    }

    @ParameterizedTest(name = "{0}, with a loss of {1}")
    @MethodSource("endings")
    void callsAndValuesArriveBeforeTheEnd(BiConsumer<Simulation, Connection> ending, double loss) {
        var world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        SimClient ada = world.join("ada");
        Hero hero = world.server().actors(Hero.class).get(0);
        Purse purse = world.server().spawn(Purse.class, made -> made.setOwner(hero));
        world.settle();
        ada.setConditions(new Conditions(loss, 50_000_000, 10_000_000, 0));

        hero.place.set(3);
        hero.medal.set("bronze");
        purse.coins.set(7);
        hero.announce.call("the match is over");
        hero.tell.call("you came third");
        ending.accept(world, world.server().connections().get(0));
        // Every copy of the close packet can be lost, and the client then waits out its time-out of 45 s.
        world.run(Duration.ofSeconds(20));
        world.runUntil("it is over", () -> ada.client().disconnect().isPresent());

        assertThat(heard).containsExactly("the match is over", "you came third", "place 3, bronze", "7 coins");
    }

    @Test
    void anActorThatIsDestroyedWithAKickDoesNotComeBackAmongTheLastValues() {
        var world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        SimClient ada = world.join("ada");
        Hero other = world.server().spawn(Hero.class, made -> made.place.set(9));
        world.settle();

        world.server().destroy(other);
        world.server().kick(world.server().connections().get(0), "over");
        world.runUntil("it is over", () -> ada.client().disconnect().isPresent());

        assertThat(heard).containsExactly("place 9, ", "place 0, ");
    }

    @Test
    void aClientThatTakesNothingIsLetGoAfterFiveSeconds() {
        var world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        world.join("ada").setPaused(true);

        world.server().kick(world.server().connections().get(0), "over");
        world.run(Duration.ofSeconds(6));

        assertThat(world.gateway(0).clientCount()).isZero();
        assertThat(world.server().parts.connections.hasLingerers()).isFalse();
    }

    @Test
    void aKickedClientGetsTheBackgroundsLastValues() {
        Simulation world = new TestGame().simulate();
        List<TestGame.Crate> crates = TestGame.row(world, 30);
        SimClient ada = world.join("ada");
        world.settle();
        TestGame.Crate copy = ada.replicaOf(crates.get(29));
        assertThat(copy.level()).isEqualTo(Level.BACKGROUND);
        ada.setConditions(new Conditions(0.3, 50_000_000, 10_000_000, 0));

        crates.get(29).far.set(1);
        world.server().kick(world.server().connections().get(0), "over");
        world.runUntil("it is over", () -> ada.client().disconnect().isPresent());

        assertThat(copy.far.get()).isEqualTo(1);
    }

    @Test
    void aDestroyedActorEndsPlayWithItsLastValuesAtEveryLevel() {
        Simulation world = new TestGame().simulate();
        List<TestGame.Crate> crates = TestGame.row(world, 30);
        SimClient ada = world.join("ada");
        world.settle();
        List<TestGame.Crate> doomed = List.of(crates.get(0), crates.get(8), crates.get(29));
        List<TestGame.Crate> copies = doomed.stream().map(ada::replicaOf).toList();
        assertThat(copies)
                .map(MorpheusActor::level)
                .containsExactly(Level.FOREGROUND, Level.MIDGROUND, Level.BACKGROUND);
        ada.setConditions(new Conditions(0.3, 50_000_000, 10_000_000, 0));

        for (TestGame.Crate crate : doomed) {
            crate.far.set(1);
            crate.middle.set(2);
            crate.near.set(3);
            crate.label.set("last");
            crate.history.add(4);
            crate.movement.moveTo(crate.movement.x(), 1.23, 0);
            world.server().destroy(crate);
        }
        world.runUntil("they are gone", () -> copies.stream().noneMatch(MorpheusActor::isAlive));

        assertThat(copies).map(copy -> copy.far.get()).containsExactly(1, 1, 1);
        assertThat(copies).map(copy -> copy.middle.get()).startsWith(2f, 2f);
        TestGame.Crate nearest = copies.get(0);
        assertThat(List.<Object>of(nearest.near.get(), nearest.label.get(), nearest.history.asList()))
                .containsExactly(3, "last", List.of(4));
        assertThat(nearest.movement.y()).isCloseTo(1.23, Offset.offset(0.005));
    }
}
