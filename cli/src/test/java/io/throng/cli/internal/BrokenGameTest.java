package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the real command does with a game that fails, or that is as large as its heap allows. */
class BrokenGameTest {
    @TempDir
    Path folder;

    @Test
    void aGameWhoseStartThrowsDoesNotStartOrTouchItsCheckpoint() throws IOException {
        try (var engine = launch(
                "public void start(ServerWorld world) { throw new IllegalStateException(\"no\\ndatabase\"); }")) {
            assertThat(engine.exitCode()).isOne();
            assertThat(engine.output().lines())
                    .last()
                    .asString()
                    .contains("throng: the game did not start", "no\\u000Adatabase");
        }
        assertThat(folder.resolve("saved")).doesNotExist();
        assertThat(folder.resolve("link")).doesNotExist();
    }

    @Test
    void anEngineThatRunsOutOfMemoryExits() throws IOException {
        try (var engine = launch("""
                static final java.util.List<long[]> LEAK = new java.util.LinkedList<>();
                public void tick(ServerWorld world, double seconds) { while (world.tick() > 30) LEAK.add(new long[8]); }""")) {
            assertThat(engine.exitCode()).isOne();
            assertThat(engine.output()).contains("throng: out of memory", "-Xmx");
        }
    }

    @Test
    void aStopThatLosesWorkSaysSoAndFails() throws IOException {
        try (var engine = launch("""
                public void stop(ServerWorld world) {
                    world.offload("ada", () -> new java.util.concurrent.CompletableFuture<String>().get(), done -> {}, failed -> {});
                }""").awaitRunning()) {
            engine.terminate();

            assertThat(engine.exitCode()).isOne();
            assertThat(engine.output())
                    .contains("Lost in stopping: offloaded work had not finished after 1 s", "'ada'");
        }
        assertThat(folder.resolve("saved")).exists();
    }

    @Test
    void aGameSeesNoneOfThrongsOwnLibraries() throws IOException {
        try (var engine = launch("""
                public void start(ServerWorld world) {
                    ClassLoader own = Thread.currentThread().getContextClassLoader();
                    System.out.println("own: " + (own == getClass().getClassLoader())
                            + ", Jackson: " + own.getResource("com/fasterxml/jackson/databind/ObjectMapper.class"));
                }""").awaitRunning()) {
            assertThat(engine.output()).contains("own: true, Jackson: null");
        }
    }

    @Test
    void anEngineRestoresWhatItWroteWithTheSameHeap() throws IOException {
        String game = """
                public void start(ServerWorld world) {
                    System.out.println("found " + world.keys(Chest.class).size());
                    if (world.keys(Chest.class).isEmpty()) {
                        for (int i = 0; i < 160_000; i++) {
                            int number = i;
                            world.after(java.time.Duration.ofMillis(i / 100), () -> {
                                world.destroy(world.spawn(Chest.class, "chest-" + number, chest -> chest.owner.set("player-" + number)));
                                if (number == 159_999) System.out.println("filled");
                            });
                        }
                    }
                }""";
        try (var first = launch(game)) {
            Launched.await("it has them all", () -> first.output().contains("filled") || !first.isAlive());
            first.awaitRunning().terminate();
            assertThat(first.exitCode()).as(first.output()).isZero();
        }
        assertThat(Files.size(folder.resolve("saved"))).isGreaterThan(25_000_000);

        try (var second = launch(game).awaitRunning()) {
            assertThat(second.output()).contains("found 160000");
        }
    }

    private Launched launch(String members) throws IOException {
        Path jar = Jars.build(folder, System.getProperty("java.class.path"), Map.of("Game", """
                import io.throng.model.*;
                public class Game implements GameMode {
                    public static class Chest extends MorpheusActor {
                        final IntProperty gold = intProperty("gold", 0, 1000).persistent();
                        final IntProperty gems = intProperty("gems", 0, 1000).persistent();
                        final Property<String> owner = stringProperty("owner", 40).persistent();
                    }
                    public void declare(ActorTypes types) { types.add(Chest.class, Chest::new); }
                """ + members + "}"));
        return new Launched(
                folder,
                List.of("env", "JDK_JAVA_OPTIONS=-Xmx192m -XX:+UseSerialGC"),
                Throng.class,
                "engine",
                "--game",
                jar.toString(),
                "--aeron-dir",
                "link",
                "--checkpoint",
                "saved",
                "--stop-time",
                "1s");
    }
}
