package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.client.Disconnect;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerWorld;
import io.throng.model.internal.hosting.Offloads;
import io.throng.testkit.TestClient;
import io.throng.testkit.TestWorld;
import io.throng.testkit.internal.sim.Simulation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Whatever begins also ends, and what it saves on the way out is kept. */
class StopTest implements GameMode {
    final class Hero extends MorpheusActor {
        @Override
        protected void endPlay() {
            if (world().isServer()) {
                log.add("endPlay of a hero");
            }
        }
    }

    final class Tally extends MorpheusActor {
        final IntProperty saves = intProperty("saves", 0, 1000).persistent();

        @Override
        protected void endPlay() {
            if (world().isServer()) {
                log.add("endPlay of the tally, stopping: " + serverWorld().isStopping());
            }
        }
    }

    private final List<String> log = new ArrayList<>();
    private final TestWorld world = TestWorld.of(() -> this);

    @Override
    public void declare(ActorTypes types) {
        types.player(Hero.class, Hero::new).gameState(Tally.class, Tally::new);
    }

    @Override
    public void leave(ServerWorld server, Connection player) {
        log.add("leave");
        save(server, player.playerId());
    }

    @Override
    public void stop(ServerWorld server) {
        log.add("stop");
        save(server, "the world");
    }

    @Test
    void playersLeaveActorsEndAndTheGameStopsBeforeTheLastCheckpoint() {
        TestClient ada = world.join("ada");
        world.delayOffloads(Duration.ofMillis(200));

        world.stop();

        assertThat(log)
                .containsExactly(
                        "leave",
                        "endPlay of a hero",
                        "endPlay of the tally, stopping: true",
                        "saved ada",
                        "stop",
                        "saved the world");
        assertThat(world.restarted().server().gameState(Tally.class).saves.get())
                .isEqualTo(2);
        assertThat(ada.client().disconnect())
                .contains(new Disconnect(DisconnectReason.SERVER_GONE, "the server has stopped"));
    }

    @Test
    void moreSavesThanRunAtOnceAllLand() {
        for (int i = 0; i < 2 * Offloads.MAX_RUNNING; i++) {
            world.join();
        }
        world.delayOffloads(Duration.ofSeconds(2));

        world.stop();

        assertThat(world.restarted().server().gameState(Tally.class).saves.get())
                .isEqualTo(2 * Offloads.MAX_RUNNING + 1);
    }

    @Test
    void workThatOutlastsTheLimitIsNamed() {
        world.join("ada\n");
        world.delayOffloads(Duration.ofMinutes(1));

        assertThatThrownBy(world::stop)
                .hasMessageContainingAll("after 20 s", "with 2 left", "'ada\\u000A', 'the world'");
        assertThat(log).contains("stop");
    }

    @Test
    void workThatFailsIsNamedUnlessALaterTryWithItsKeySucceeds() {
        world.delayOffloads(Duration.ofMillis(200));
        Callable<Boolean> broken = () -> {
            throw new IOException("the database is down");
        };
        ServerWorld server = world.server();
        server.offload("ada", broken, done -> {}, failure -> save(server, "ada"));
        server.offload("bob", broken, done -> {}, failure -> {});

        assertThatThrownBy(world::stop)
                .hasMessageContaining("the database is down")
                .hasMessageEndingWith("keys are 'bob'");
    }

    @Test
    void aHookThatThrowsIsALoss() {
        GameMode careless = new GameMode() {
            @Override
            public void declare(ActorTypes types) {}

            @Override
            public void stop(ServerWorld server) {
                throw new IllegalStateException("a bug in the game");
            }
        };

        assertThat(new Simulation(careless, new EngineSettings(TestGame.small(500)), 1).stopEngine())
                .singleElement()
                .asString()
                .contains("threw while stopping");
    }

    @Test
    void aPauseAsTheStopBeginsTakesNoTimeFromTheSaves() {
        var simulation = new Simulation(this, new EngineSettings(TestGame.small(500)), 1);
        simulation.join("ada");
        simulation.workers().setDelay(Duration.ofMillis(200));
        CompletableFuture<List<String>> losses = simulation.engine().stop(Duration.ofSeconds(20));
        simulation.runUntil("it has begun", simulation.engine().stopping()::isDone);

        simulation.setEnginePaused(true);
        simulation.run(Duration.ofSeconds(22));
        simulation.setEnginePaused(false);
        simulation.runUntil("it has stopped", losses::isDone);

        assertThat(losses.join()).isEmpty();
        assertThat(log).containsSubsequence("saved ada", "stop", "saved the world");
    }

    @Test
    void nobodyJoinsAWorldThatIsStopping() {
        world.delayOffloads(Duration.ofSeconds(2));
        TestClient late = world.connect("late", "", this);

        world.stop();

        assertThat(late.client().disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_GONE);
        assertThat(log).doesNotContain("leave");
    }

    private void save(ServerWorld server, String key) {
        IntProperty saves = server.gameState(Tally.class).saves;
        server.offload(
                key, () -> log.add("saved " + key), done -> saves.set(saves.get() + 1), failure -> log.add("failed"));
    }
}
