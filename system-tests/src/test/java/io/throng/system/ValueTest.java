package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Property;
import io.throng.model.Rotation;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every kind of property, and the callbacks and vetting that go with them. */
class ValueTest implements GameMode {
    enum Mood {
        CALM,
        ANGRY,
        ASLEEP
    }

    record Gear(Mood mood, boolean sharp, int uses) {}

    record Gift(Optional<Chest> from, String note) {}

    static final class Chest extends MorpheusActor {
        final List<String> log = new ArrayList<>();
        final Movement movement =
                movement().clientAuthority().vet((old, next) -> old.position().distanceTo(next.position()) < 10);
        final IntProperty first = intProperty("first", 0, 99)
                .level(Level.BACKGROUND)
                .onChange(old -> log.add("first was " + old + ", second is " + second()));
        final IntProperty second =
                intProperty("second", 0, 99).level(Level.BACKGROUND).onChange(old -> log.add("second was " + old));
        final Property<String> motto = stringProperty("motto", 20)
                .clientAuthority()
                .vet((old, next) -> !next.contains("rude"))
                .onChange(old -> log.add("motto was '" + old + "'"));
        final Property<Long> gold = longProperty("gold").level(Level.BACKGROUND);
        final Property<Double> weight = doubleProperty("weight").level(Level.MIDGROUND);
        final Property<Mood> mood = enumProperty("mood", Mood.ASLEEP).level(Level.BACKGROUND);
        final Property<Double> charge = fixedProperty("charge", -1, 1, 0.125).level(Level.BACKGROUND);
        final Property<Vector3> aim = vectorProperty("aim", 100, 0.5);
        final Property<Rotation> lid = rotationProperty("lid", 3);
        final Property<byte[]> seal = bytesProperty("seal", 4);
        final Property<Gear> gear =
                recordProperty("gear", new Gear(Mood.CALM, false, 3)).level(Level.MIDGROUND);
        final Property<Optional<Chest>> twin = referenceProperty("twin", Chest.class)
                .level(Level.BACKGROUND)
                .onChange(old -> log.add("twin was " + (old.isPresent() ? "there" : "empty")));
        final ServerRpc<Gift> give = serverRpc(
                "give",
                Gift.class,
                gift -> log.add(gift.note + " from " + gift.from.map(Chest::id).orElse(0L)));

        private int second() {
            return second.get();
        }

        @Override
        protected void levelChanged(Level old) {
            log.add(old + " to " + level());
        }
    }

    private final Simulation world = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
    private final SimClient alice = world.join("alice");
    private final Chest own = alice.own(Chest.class);
    private final Chest ownOnServer = world.server().actors(Chest.class).get(0);

    @Override
    public void declare(ActorTypes types) {
        types.add(Chest.class, Chest::new);
    }

    @Override
    public void join(ServerWorld server, Connection player) {
        server.spawn(Chest.class, player, chest -> {});
    }

    @Test
    void everyKindOfValueArrivesAtItsStatedPrecision() {
        assertThat(List.of(own.mood.get(), own.gear.get(), own.charge.get()))
                .containsExactly(Mood.ASLEEP, new Gear(Mood.CALM, false, 3), 0.0);

        ownOnServer.gold.set(Long.MIN_VALUE + 1);
        ownOnServer.weight.set(Math.PI);
        ownOnServer.mood.set(Mood.ANGRY);
        ownOnServer.charge.set(-0.3);
        ownOnServer.aim.set(new Vector3(1.2, -100, 99.9));
        ownOnServer.lid.set(new Rotation(179, 400, -50));
        ownOnServer.seal.set(new byte[] {1, -2});
        ownOnServer.gear.set(new Gear(Mood.ASLEEP, true, -7));
        world.settle();

        assertThat(List.of(
                        own.gold.get(),
                        own.weight.get(),
                        own.mood.get(),
                        own.charge.get(),
                        own.aim.get(),
                        own.lid.get(),
                        own.gear.get()))
                .containsExactly(
                        Long.MIN_VALUE + 1,
                        Math.PI,
                        Mood.ANGRY,
                        -0.25,
                        new Vector3(1, -100, 100),
                        new Rotation(-180, 45, -45),
                        new Gear(Mood.ASLEEP, true, -7));
        assertThat(own.seal.get()).containsExactly(1, -2);
    }

    @Test
    void valuesOutOfRangeThrowAndLeaveTheOldOne() {
        assertThatThrownBy(() -> ownOnServer.charge.set(1.01))
                .hasMessageContaining("charge: 1.01 is outside -1.0..1.0");
        assertThatThrownBy(() -> ownOnServer.aim.set(new Vector3(1, Double.NaN, 1)))
                .hasMessageContaining("aim: NaN");
        assertThatThrownBy(() -> ownOnServer.seal.set(new byte[5])).hasMessageContaining("over the limit of 4");

        assertThat(ownOnServer.aim.get()).isEqualTo(Vector3.ZERO);
    }

    @Test
    void callbacksRunInDeclaredOrderOnceTheWholeUpdateIsIn() {
        ownOnServer.second.set(2);
        ownOnServer.first.set(1);
        world.settle();
        ownOnServer.first.set(1);
        world.settle();

        assertThat(own.log).containsExactly("first was 0, second is 2", "second was 0");
        assertThat(ownOnServer.log).isEmpty();
    }

    @Test
    void aClientsWriteCallsBackOnTheServerButNotOnTheWriter() {
        own.motto.set("onward");
        world.settle();

        assertThat(ownOnServer.log).containsExactly("motto was ''");
        assertThat(own.log).isEmpty();
    }

    @Test
    void aLevelChangeIsReportedOnceAndBeforeTheValuesThatCameWithIt() {
        Chest far = world.server().spawn(Chest.class, chest -> {
            chest.movement.moveTo(500, 0, 0);
            chest.motto.set("buried");
        });
        IntStream.range(0, 20)
                .forEach(i -> world.server().spawn(Chest.class, chest -> chest.movement.moveTo(5 + i, 0, 0)));
        world.settle();
        List<String> log = alice.replicaOf(far).log;

        far.movement.teleport(1, 0, 0);
        world.runUntil("it is promoted", () -> alice.replicaOf(far).level() == Level.FOREGROUND);

        assertThat(log)
                .endsWith("motto was ''")
                .filteredOn(line -> line.endsWith("to FOREGROUND"))
                .hasSize(1);
    }

    @Test
    void aRefusedWriteCorrectsTheWriterAndLaterOnesAreTaken() {
        own.movement.moveTo(50, 0, 0);
        own.motto.set("rude");
        world.settle();

        assertThat(List.of(own.movement.x(), ownOnServer.movement.x(), own.motto.get(), ownOnServer.motto.get()))
                .containsExactly(0.0, 0.0, "", "");
        assertThat(own.log).containsExactly("motto was 'rude'");
        assertThat(world.server().parts.counters.get(EngineCounter.WRITES_VETOED))
                .isEqualTo(2);

        own.movement.moveTo(5, 0, 0);
        world.settle();
        assertThat(ownOnServer.movement.x()).isEqualTo(5);
    }

    @Test
    void aReferenceResolvesWhenItsTargetArrivesAndEmptiesWhenItGoes() {
        alice.dropNext(1);
        Chest twin = world.server().spawn(Chest.class);
        ownOnServer.twin.set(Optional.of(twin));
        world.settle();
        assertThat(own.twin.get()).contains(alice.replicaOf(twin));

        world.server().destroy(twin);
        world.server().spawn(Chest.class);
        world.settle();

        assertThat(own.twin.get()).isEmpty();
        assertThat(ownOnServer.twin.get()).isEmpty();
        assertThat(own.log).containsExactly("twin was empty", "twin was there");
    }

    @Test
    void anArgumentCanReferToAnActor() {
        own.give.call(new Gift(Optional.of(own), "a"));
        own.give.call(new Gift(Optional.empty(), "b"));
        world.settle();

        assertThat(ownOnServer.log).containsExactly("a from " + own.id(), "b from 0");
    }
}
