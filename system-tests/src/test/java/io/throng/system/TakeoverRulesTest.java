package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.takeover.TakeoverSettings;
import io.throng.model.ActorTypes;
import io.throng.model.Admission;
import io.throng.model.Component;
import io.throng.model.Connection;
import io.throng.model.Disposable;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.NamedTimer;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.model.WorldSettings;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.types.PropertyDescription;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.sim.SimClient;
import io.throng.testkit.internal.sim.SimEngine;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a game is held to once it says that it can be taken over, and the declarations that take the place of plain state. */
class TakeoverRulesTest {
    static final class Purse {
        int coins;
    }

    @Disposable
    static final class Cache {
        int hits;
    }

    static final class Lamp extends Component {
        boolean isLit;

        Lamp(MorpheusActor actor) {
            super(actor, "lamp");
        }
    }

    static final class Careless extends MorpheusActor {
        static int made;
        int health;
        final List<String> items = new ArrayList<>();
        final int[] counts = new int[2];
        final Purse purse = new Purse();
        final List<Purse> purses = List.of(new Purse());

        Careless() {
            new Lamp(this);
        }
    }

    static final class Careful extends MorpheusActor {
        static final Duration REST = Duration.ofSeconds(1);
        static final List<Vector3> PATH = List.of(Vector3.ZERO);

        final int limit = 3;
        final Cache cache = new Cache();
        final IntProperty[] slots = {intProperty("left", 0, 9), intProperty("right", 0, 9)};
        final Runnable reset = () -> slots[0].set(0);

        @Disposable
        Object sprite;
    }

    static final class Safe extends MorpheusActor {
        final IntProperty code = intProperty("code", 0, 9999).initial(1).serverOnly();
        final IntProperty shown = intProperty("shown", 0, 9).level(Level.BACKGROUND);
        final IntProperty rings = intProperty("rings", 0, 100).serverOnly();
        final NamedTimer alarm = namedTimer("alarm", () -> rings.set(rings.get() + 1));
    }

    private static <T extends MorpheusActor> GameMode game(Class<T> type, Supplier<T> factory) {
        return new Mine() {
            @Override
            public void declare(ActorTypes types) {
                types.add(type, factory);
            }
        };
    }

    @Test
    void everyFieldThatCanChangeIsRefusedByName() {
        assertThatThrownBy(() -> TestWorld.of(() -> game(Careless.class, Careless::new)))
                .hasMessageContaining(
                        "in Careless.counts, Careless.health, Careless.items, Careless.made, Careless.purse, Careless.purses, Lamp.isLit;")
                .hasMessageContaining("@Disposable");
    }

    @Test
    void theGameModesOwnFieldsAreCheckedToo() {
        final class Counting extends Mine {
            @SuppressWarnings("UnusedVariable")
            int joined;
        }
        assertThatThrownBy(() -> TestWorld.of(Counting::new)).hasMessageContaining("in Counting.joined;");
    }

    @Test
    void constantsDeclarationsAndDisposableFieldsAreAllowed() {
        TestWorld world = TestWorld.of(() -> game(Careful.class, Careful::new));
        Careful careful = world.server().spawn(Careful.class, made -> made.sprite = "drawn");

        world.handOver();

        assertThat(world.current(careful).sprite).isNull();
    }

    @Test
    void aClosureTimerIsRefusedWithItsPlaceUnlessItIsDisposable() {
        TestWorld world = TestWorld.of(Mine::new);
        List<String> ran = new ArrayList<>();

        assertThatThrownBy(() -> world.server().after(Duration.ZERO, () -> {}))
                .hasMessageContaining("(TakeoverRulesTest.java:")
                .hasMessageContaining("disposableAfter()");
        assertThatThrownBy(() -> world.server().every(Duration.ofSeconds(1), () -> {}))
                .hasMessageContaining("disposableEvery()");
        world.server().disposableAfter(Duration.ZERO, () -> ran.add("soon"));
        world.server().disposableAfter(Duration.ofSeconds(2), () -> ran.add("late"));
        world.handOver();
        world.run(Duration.ofSeconds(3));

        assertThat(ran).containsExactly("soon");
    }

    @Test
    void anAttachmentLastsOnlyThroughJoin() {
        TestWorld world = TestWorld.of(() -> new Mine() {
            @Override
            public void admit(ServerWorld server, Admission request) {
                request.accept(7);
            }

            @Override
            public void join(ServerWorld server, Connection player) {
                player.player(Miner.class)
                        .orElseThrow()
                        .gold
                        .set(player.attachment(Integer.class).orElseThrow());
            }
        });
        TestClient alice = world.join();

        assertThat(alice.onServer(Mine.Miner.class).gold.get()).isEqualTo(7);
        assertThatThrownBy(() -> alice.connection().attachment(Integer.class))
                .hasMessageContaining("lost in a takeover");
    }

    @Test
    void aGameThatHasNotSaidSoIsNotTakenOver() {
        TestWorld world = TestWorld.of(() -> types -> types.add(Careless.class, Careless::new));

        assertThatThrownBy(world::handOver).hasMessageContaining("this build of the game cannot take a world over");
        assertThatThrownBy(() -> world.handOver(Mine::new))
                .hasMessageContaining("the running game cannot be taken over");
    }

    @Test
    void aStandbyWithOtherTypesIsRefused() {
        var simulation = new Simulation(new Mine(), new EngineSettings(Profile.STANDARD.settings()), 1);
        SimEngine standby = simulation.addEngine(game(Safe.class, Safe::new), TakeoverSettings.Start.STANDBY);

        simulation.runUntil("it has given up", () -> standby.failure().isPresent());

        assertThat(standby.failure().orElseThrow()).contains("give a standby the same --game");
    }

    @Test
    void noClientIsToldOfAServerOnlyPropertyOrCanWriteIt() {
        var simulation =
                new Simulation(game(Safe.class, Safe::new), new EngineSettings(Profile.STANDARD.settings()), 1);
        Safe safe = simulation.server().spawn(Safe.class, made -> made.code.set(1234));
        SimClient alice = simulation.join("alice");
        safe.shown.set(5);
        simulation.settle();

        Safe seen = alice.replicaOf(safe);
        assertThat(alice.client().replica().description().types().get(0).properties())
                .extracting(PropertyDescription::name)
                .containsExactly("shown");
        assertThat(List.of(safe.code.get(), seen.code.get(), seen.shown.get())).containsExactly(1234, 1, 5);
        assertThat(List.of(safe.code.isCurrent(), seen.code.isCurrent())).containsExactly(true, false);
        assertThatThrownBy(() -> seen.code.set(2)).hasMessageContaining("only for the server");
    }

    @Test
    void aServerOnlyPropertyTakesNothingThatIsAboutClients() {
        final class Muddled extends MorpheusActor {
            Muddled() {
                intProperty("code", 0, 9).clientAuthority().serverOnly();
            }
        }
        assertThatThrownBy(() -> TestWorld.of(() -> game(Muddled.class, Muddled::new)))
                .hasMessageContaining("Muddled.code: it never leaves the server");
    }

    @Test
    void aLevelFileSetsAServerOnlyProperty(@TempDir Path folder) throws IOException {
        Path level = Files.writeString(
                folder.resolve("level.toml"),
                "[actors.vault]\ntype = \"Safe\"\nproperties = { code = 42, shown = 2 }\n");
        TestWorld world = TestWorld.of(() -> game(Safe.class, Safe::new), WorldSettings.STANDARD.withLevelFile(level));

        world.handOver();

        Safe safe = world.server().startupActor("vault", Safe.class).orElseThrow();
        assertThat(List.of(safe.code.get(), safe.shown.get())).containsExactly(42, 2);
    }

    @Test
    void aNamedTimerHasOneSettingAtATimeAndEndsWithItsActor() {
        TestWorld world = TestWorld.of(() -> game(Safe.class, Safe::new));
        Safe safe = world.server().spawn(Safe.class);
        safe.alarm.every(Duration.ofMillis(100));
        safe.alarm.after(Duration.ofSeconds(1));
        assertThat(safe.alarm.remaining()).contains(Duration.ofSeconds(1));

        world.run(Duration.ofSeconds(3));
        assertThat(safe.rings.get()).isEqualTo(1);
        assertThat(safe.alarm.isSet()).isFalse();

        safe.alarm.after(Duration.ZERO);
        world.server().destroy(safe);
        world.run(Duration.ofSeconds(1));
        assertThat(safe.rings.get()).isEqualTo(1);
    }
}
