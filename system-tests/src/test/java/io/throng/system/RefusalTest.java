package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.calls.CallCounts;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.CallRefusal;
import io.throng.model.GameMode;
import io.throng.model.MorpheusActor;
import io.throng.model.MulticastRpc;
import io.throng.model.ServerRpc;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A reliable call runs, or its caller learns why not. */
class RefusalTest implements GameMode {
    final class Hero extends MorpheusActor {
        final ServerRpc<Integer> place =
                serverRpc("place", Integer.class, ran::add).limit(5).onRefused(RefusalTest.this::note);
        final ServerRpc<Integer> buy = serverRpc("buy", Integer.class, ran::add)
                .vet((price, who) -> price < 10)
                .onRefused(RefusalTest.this::note);
        final ServerRpc<Integer> unwatched =
                serverRpc("unwatched", Integer.class, ran::add).vet((price, who) -> false);
        final MulticastRpc<String> shout = multicastRpc("shout", String.class, text -> ran.add(text.length()))
                .fromAuthority()
                .onRefused((text, why) -> note(text.length(), why));
    }

    final class Door extends MorpheusActor {
        final ServerRpc<Integer> open =
                serverRpc("open", Integer.class, ran::add).onRefused(RefusalTest.this::note);
    }

    final class Key extends MorpheusActor {
        final ServerRpc<Integer> turn = serverRpc("turn", Integer.class, ran::add);

        @Override
        protected void beginPlay() {
            if (!world().isServer()) {
                turn.call(7);
            }
        }
    }

    private final List<Integer> ran = new ArrayList<>();
    private final List<String> refused = new ArrayList<>();
    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
    private final SimClient ada = world.join("ada");
    private final Hero hero = ada.own(Hero.class);

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new).add(Door.class, Door::new).add(Key.class, Key::new);
    }

    static Stream<Named<BiConsumer<RefusalTest, Boolean>>> outages() {
        return Stream.of(
                Named.of(
                        "the client's path",
                        (test, isOut) -> test.ada.setConditions(new Conditions(isOut ? 1 : 0, 0, 0, 0))),
                Named.of("the gateway", (test, isOut) -> test.world.gateway(0).setPaused(isOut)),
                Named.of("the engine", (test, isOut) -> test.world.setEnginePaused(isOut)));
    }

    @ParameterizedTest
    @MethodSource("outages")
    void callsThatAnOutageBunchedUpAllRun(BiConsumer<RefusalTest, Boolean> outage) {
        for (int i = 0; i < 80; i++) {
            outage.accept(this, i >= 8 && i < 40);
            hero.place.call(i);
            world.run(Duration.ofMillis(250));
        }
        world.settle();

        assertThat(ran).isEqualTo(IntStream.range(0, 80).boxed().toList());
        assertThat(refused).isEmpty();
    }

    @Test
    void aClientThatWasOnlyIdleGetsNoLargerBurstAndHearsOfEachCallBeyondIt() {
        world.run(Duration.ofSeconds(20));

        IntStream.range(0, 12).forEach(hero.place::call);
        world.settle();

        assertThat(ran).hasSize(10);
        assertThat(refused).containsExactly("10 OVER_LIMIT", "11 OVER_LIMIT");
    }

    @Test
    void aVetoIsReportedOnceAcrossABreakAndCountedByRpc() {
        world.gateway(0).setDownlinkBlocked(true);
        Stream.of(5, 50, 6).forEach(hero.buy::call);
        hero.unwatched.call(1);
        world.run(Duration.ofMillis(500));
        world.gateway(0).breakLink();
        world.settle();

        assertThat(ran).containsExactly(5, 6);
        assertThat(refused).containsExactly("50 VETOED");
        assertThat(ada.client().counters().get(ProtocolCounter.CALLS_REFUSED)).isEqualTo(2);
        assertThat(world.server().parts.callCounts.read().all())
                .filteredOn(count -> count.byClients() > 0)
                .containsExactly(
                        new CallCounts.Count("Hero.buy", 3, 0, Map.of(CallRefusal.VETOED, 1L)),
                        new CallCounts.Count("Hero.unwatched", 1, 0, Map.of(CallRefusal.VETOED, 1L)));
    }

    @Test
    void eachCallAroundAKickEitherRunsOrIsReported() {
        ada.setConditions(new Conditions(0, 100_000_000, 0, 0));
        hero.buy.call(1);
        world.run(Duration.ofMillis(150));
        hero.buy.call(2);
        world.server().kick(world.server().connections().get(0), "over");
        world.runUntil("it is over", () -> ada.client().disconnect().isPresent());

        assertThat(ran).containsExactly(1);
        assertThat(refused).containsExactly("2 DISCONNECTED");
    }

    @Test
    void aRelayLimitIsReported() {
        hero.shout.call("a".repeat(60_000));
        hero.shout.call("a".repeat(50_000));
        world.run(Duration.ofSeconds(5));

        assertThat(ran).containsExactly(60_000);
        assertThat(refused).containsExactly("50000 OVER_RELAY_LIMIT");
    }

    @Test
    void aCallThatCrossesALossOfOwnershipOrADestroyIsReported() {
        Hero owner = world.server().actors(Hero.class).get(0);
        Door taken = world.server().spawn(Door.class, door -> door.setOwner(owner));
        Door broken = world.server().spawn(Door.class, door -> door.setOwner(owner));
        world.settle();

        ada.replicaOf(taken).open.call(1);
        ada.replicaOf(broken).open.call(2);
        taken.clearOwner();
        world.server().destroy(broken);
        world.settle();

        assertThat(refused).containsExactly("1 NOT_ALLOWED", "2 NO_ACTOR");
    }

    @ParameterizedTest(name = "{0} ticks away")
    @ValueSource(ints = {0, 1, 3})
    void aCallFromAnEarlierPeriodOfOwnershipIsRefused(int ticksAway) {
        Hero owner = world.server().actors(Hero.class).get(0);
        Door door = world.server().spawn(Door.class, made -> made.setOwner(owner));
        world.settle();
        ada.setConditions(new Conditions(0, 300_000_000, 0, 0));

        ada.replicaOf(door).open.call(1);
        door.clearOwner();
        world.run(Duration.ofMillis(34L * ticksAway));
        door.setOwner(owner);
        world.run(Duration.ofSeconds(1));
        ada.replicaOf(door).open.call(2);
        world.run(Duration.ofSeconds(1));

        assertThat(ran).containsExactly(2);
        assertThat(refused).containsExactly("1 NOT_ALLOWED");
    }

    @Test
    void aCallThatAnswersTheNewsOfOwnershipRuns() {
        Hero owner = world.server().actors(Hero.class).get(0);
        world.server().spawn(Key.class, made -> made.setOwner(owner));
        world.settle();

        assertThat(ran).containsExactly(7);
    }

    private void note(int argument, CallRefusal reason) {
        refused.add(argument + " " + reason);
    }
}
