package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.persistence.Checkpoint;
import io.throng.model.ActorTypes;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.ServerWorld;
import io.throng.model.Vector3;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Which actors are kept across a restart, and when. */
class PersistenceTest implements GameMode {
    static final class Tally extends MorpheusActor {
        final IntProperty wins = intProperty("wins", 0, 99).persistent();
        final IntProperty round = intProperty("round", 0, 99);
    }

    static final class Chest extends MorpheusActor {
        final Movement movement = movement().attachable().persistent();
        final IntProperty gold = intProperty("gold", 0, 999).persistent();
        int goldAtBeginPlay;

        @Override
        protected void beginPlay() {
            goldAtBeginPlay = gold.get();
        }
    }

    static final class Pebble extends MorpheusActor {}

    static final class Leash extends MorpheusActor {
        Leash() {
            referenceProperty("dog", Pebble.class).persistent();
        }
    }

    private final TestWorld world = TestWorld.of(() -> this);
    private final ServerWorld server = world.server();

    @Override
    public void declare(ActorTypes types) {
        types.gameState(Tally.class, Tally::new).add(Chest.class, Chest::new).add(Pebble.class, Pebble::new);
    }

    @Override
    public Optional<String> levelFile() {
        return Optional.of("kept.toml");
    }

    @Test
    void aNewClientSeesThePersistentValuesAndNothingElseOfTheOldWorld() {
        server.gameState(Tally.class).wins.set(3);
        server.gameState(Tally.class).round.set(7);
        hall(server).gold.set(250);
        hall(server).movement.moveTo(1, 2, 3);
        server.spawn(Chest.class, chest -> chest.gold.set(1));

        TestWorld next = world.restarted();
        TestClient ada = next.join();

        assertThat(ada.world().gameState(Tally.class).wins.get()).isEqualTo(3);
        assertThat(ada.world().gameState(Tally.class).round.get()).isZero();
        assertThat(hall(next.server()).goldAtBeginPlay).isEqualTo(250);
        assertThat(hall(next.server()).movement.position()).isEqualTo(new Vector3(1, 2, 3));
        assertThat(ada.world().actors(Chest.class)).hasSize(1);
    }

    @Test
    void aBanOutlastsARestartAndAnUnbanDoesToo() {
        server.ban("mallory", "speed hack");
        server.ban("bob", "a mistake");
        server.unban("bob");

        TestWorld next = world.restarted();
        TestClient mallory = next.connect("mallory", "", this);
        next.runUntil("she is refused", () -> mallory.client().disconnect().isPresent());

        assertThat(mallory.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.BANNED);
        assertThat(next.server().bans()).isEqualTo(Map.of("mallory", "speed hack"));
    }

    @Test
    void aKeyKeepsItsValuesThroughRunsThatNeverSpawnIt() {
        server.spawn(Chest.class, "ada", chest -> chest.gold.set(5)).gold.set(6);
        Chest bobs = server.spawn(Chest.class, "bob/\"é\"", chest -> chest.gold.set(7));
        server.destroy(bobs);

        ServerWorld later = world.restarted().restarted().server();

        assertThat(later.keys(Chest.class)).containsExactly("ada", "bob/\"é\"");
        assertThat(later.keys(Chest.class))
                .map(key -> later.spawn(Chest.class, key, chest -> chest.gold.set(1)).goldAtBeginPlay)
                .containsExactly(6, 7);
    }

    @Test
    void aForgottenKeyStartsAfresh() {
        server.spawn(Chest.class, "live", chest -> chest.gold.set(5));
        server.destroy(server.spawn(Chest.class, "gone", chest -> chest.gold.set(5)));

        server.forget(Chest.class, "live");
        server.forget(Chest.class, "gone");

        assertThat(world.restarted().server().keys(Chest.class)).isEmpty();
        assertThat(server.spawn(Chest.class, "gone", chest -> {}).gold.get()).isZero();
    }

    @Test
    void aSetUpThatThrowsLosesNothing() {
        server.destroy(server.spawn(Chest.class, "ada", chest -> chest.gold.set(5)));

        assertThatThrownBy(() -> server.spawn(Chest.class, "ada", chest -> chest.gold.set(-1)))
                .hasMessageContaining("outside");

        assertThat(server.spawn(Chest.class, "ada", chest -> {}).gold.get()).isEqualTo(5);
    }

    @Test
    void aSublevelGetsItsValuesWheneverItIsLoaded() {
        server.load("cellar");
        server.startupActor("hoard", Chest.class).orElseThrow().gold.set(900);
        server.unload("cellar");

        for (ServerWorld each : List.of(world.restarted().server(), server)) {
            each.load("cellar");
            assertThat(each.startupActor("hoard", Chest.class).orElseThrow().goldAtBeginPlay)
                    .isEqualTo(900);
        }
    }

    @Test
    void aRiderComesBackWhereItWasInTheWorld() {
        Chest rider = server.spawn(Chest.class, "rider", chest -> {});
        rider.movement.attachTo(hall(server).movement, new Vector3(0, 0, 2), 0);

        Chest restored = world.restarted().server().spawn(Chest.class, "rider", chest -> {});

        assertThat(restored.movement.position()).isEqualTo(new Vector3(5, 0, 2));
        assertThat(restored.movement.isAttached()).isFalse();
    }

    @Test
    void mistakesAreNamed() {
        server.spawn(Chest.class, "ada", chest -> {});

        assertThatThrownBy(() -> server.spawn(Chest.class, "ada", chest -> {}))
                .hasMessageContaining("already has the key 'ada'");
        assertThatThrownBy(() -> server.spawn(Chest.class, "", chest -> {})).hasMessageContaining("use 1 to 256");
        assertThatThrownBy(() -> server.spawn(Pebble.class, "one", pebble -> {}))
                .hasMessageContaining("Pebble has nothing to keep");
        assertThatThrownBy(() -> TestWorld.of(() -> types -> types.add(Leash.class, Leash::new)))
                .hasMessageContainingAll("Leash.dog", "a reference means nothing after a restart");
    }

    @Test
    void checkpointsAreTakenOnThePeriodSoonAfterBansAndAtTheEnd() {
        var simulation = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        List<Supplier<Checkpoint>> taken = new ArrayList<>();
        simulation.engine().checkpointTo(taken::add, Duration.ofSeconds(10));

        simulation.run(Duration.ofSeconds(25));
        assertThat(taken).hasSize(2);

        for (int i = 0; i < 10; i++) {
            simulation.server().ban("bot-" + i, "spam");
            simulation.run(Duration.ofMillis(20));
        }
        simulation.run(Duration.ofSeconds(1));
        assertThat(taken).hasSize(4);
        assertThat(taken.get(3).get().bans()).hasSize(10);

        simulation.server().gameState(Tally.class).wins.set(9);
        simulation.stopEngine();
        assertThat(taken.subList(3, taken.size()))
                .map(each ->
                        each.get().actors().get("state").values().get(0).value().intValue())
                .containsExactly(0, 9);
    }

    private static Chest hall(ServerWorld world) {
        return world.startupActor("hall", Chest.class).orElseThrow();
    }
}
