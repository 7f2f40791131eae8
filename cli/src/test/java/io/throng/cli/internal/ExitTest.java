package io.throng.cli.internal;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.throng.client.ThrongClient;
import io.throng.engine.internal.service.CheckpointFile;
import io.throng.host.ThrongHost;
import io.throng.model.ActorTypes;
import io.throng.model.Connection;
import io.throng.model.DisconnectReason;
import io.throng.model.GameMode;
import io.throng.model.IntProperty;
import io.throng.model.MorpheusActor;
import io.throng.model.ServerRpc;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import io.throng.tokens.Tokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game that calls {@code System.exit} on the world's thread, in real processes. */
class ExitTest {
    private static final int FIRST_STATUS = 7;
    private static final int LATER_STATUS = 8;
    private static final String CHECKPOINT = "party.checkpoint";

    static final class Door extends MorpheusActor {
        final IntProperty departures = intProperty("departures", 0, 100).persistent();
    }

    static final class Guest extends MorpheusActor {
        final ServerRpc<String> exitIn = serverRpc("exitIn", String.class, this::onExitIn);

        private void onExitIn(String place) {
            Runnable exit = () -> System.exit(FIRST_STATUS);
            switch (place) {
                case "a call" -> exit.run();
                case "a timer" -> serverWorld().after(Duration.ZERO, exit);
                // The save that ada's leave offloads has the same key, and so waits for this callback.
                case "a callback" -> serverWorld().offload("ada", () -> 0, done -> exit.run(), failed -> {});
                case "a spawn" -> serverWorld().spawn(Candle.class, candle -> exit.run());
                default -> throw new IllegalArgumentException(place);
            }
        }
    }

    static final class Candle extends MorpheusActor {
        @Override
        protected void endPlay() {
            if (world().isServer()) {
                save(serverWorld(), "candle");
                System.exit(LATER_STATUS);
            }
        }
    }

    /** Each hook of its stop saves a line, and then exits again. */
    public static final class Party implements GameMode {
        @Override
        public void declare(ActorTypes types) {
            types.gameState(Door.class, Door::new)
                    .player(Guest.class, Guest::new)
                    .add(Candle.class, Candle::new);
        }

        @Override
        public void start(ServerWorld world) {
            world.spawn(Candle.class);
            world.spawn(Candle.class);
        }

        @Override
        public void leave(ServerWorld world, Connection player) {
            IntProperty departures = world.gameState(Door.class).departures;
            departures.set(departures.get() + 1);
            save(world, player.playerId());
            System.exit(LATER_STATUS);
        }

        @Override
        public void stop(ServerWorld world) {
            save(world, "stop");
            System.exit(LATER_STATUS);
        }
    }

    /** Hosts the party in its own process, and has no shutdown hook. */
    static final class Embedded {
        public static void main(String[] args) {
            try (var host = ThrongHost.start(new Party(), WorldSettings.STANDARD.withCheckpoint(Path.of(CHECKPOINT)));
                    var ada = host.join("ada", "", new Party());
                    var bob = host.join("bob", "", new Party())) {
                awaitPlaying(ada, bob);
                if (args[0].equals("close")) {
                    host.close();
                } else {
                    ada.own(Guest.class).orElseThrow().exitIn.call(args[0]);
                }
                pollUntil(ada, bob, () -> false);
            }
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest(name = "in {0}")
    @ValueSource(strings = {"a timer", "a call", "a callback", "a spawn"})
    void anExitStopsTheServerCleanlyWithTheGamesStatus(String place) throws IOException {
        try (var server = up();
                var ada = connect("ada", server);
                var bob = connect("bob", server)) {
            awaitPlaying(ada, bob);

            ada.own(Guest.class).orElseThrow().exitIn.call(place);

            pollUntil(
                    ada,
                    bob,
                    () -> ada.disconnect().isPresent() && bob.disconnect().isPresent());
            assertNothingWasLost(server, FIRST_STATUS);
            assertThat(bob.disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_GONE);
        }
    }

    @Test
    void anExitDoesNotCutShortAStopThatASignalBegan() throws IOException {
        try (var server = up();
                var ada = connect("ada", server);
                var bob = connect("bob", server)) {
            awaitPlaying(ada, bob);

            server.terminate();

            pollUntil(ada, bob, () -> !server.isAlive());
            assertNothingWasLost(server, LATER_STATUS);
        }
    }

    @ParameterizedTest(name = "in {0}")
    @ValueSource(strings = {"a timer", "close"})
    void anExitStopsAnEmbeddedHostCleanly(String place) throws IOException {
        try (var host = new Launched(folder, List.of(), Embedded.class, place)) {
            assertNothingWasLost(host, place.equals("close") ? LATER_STATUS : FIRST_STATUS);
        }
    }

    private void assertNothingWasLost(Launched process, int status) throws IOException {
        assertThat(process.exitCode()).as(process.output()).isEqualTo(status);
        assertThat(process.output()).doesNotContain("ERROR");
        assertThat(Files.readAllLines(folder.resolve("saves")))
                .containsExactlyInAnyOrder("ada", "bob", "candle", "candle", "stop")
                .endsWith("stop");
        var checkpoint =
                CheckpointFile.read(folder.resolve(CHECKPOINT), "default").orElseThrow();
        assertThat(checkpoint.actors().get("state").values().get(0).value().intValue())
                .isEqualTo(2);
    }

    /** The game's other classes come from the test's class path, which the server shares. */
    private Launched up() throws IOException {
        String entry = Party.class.getName().replace('.', '/') + ".class";
        try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("party.jar")));
                var code = Party.class.getResourceAsStream("/" + entry)) {
            jar.putNextEntry(new JarEntry(entry));
            code.transferTo(jar);
        }
        String up = "up --game party.jar --aeron-dir link --listen 127.0.0.1:0 --warm-up 0 --no-web --checkpoint ";
        return new Launched(folder, (up + CHECKPOINT).split(" ", -1)).awaitRunning();
    }

    private ThrongClient connect(String player, Launched server) {
        Tokens tokens = Tokens.fromKeyFile(folder.resolve(".throng/token.key")).forGateways(server.address());
        return ThrongClient.connect(tokens.mint(player, ""), new Party());
    }

    static void save(ServerWorld world, String line) {
        world.offload(
                line, () -> Files.writeString(Path.of("saves"), line + "\n", CREATE, APPEND), done -> {}, failed -> {});
    }

    private static void awaitPlaying(ThrongClient ada, ThrongClient bob) {
        pollUntil(
                ada,
                bob,
                () -> ada.own(Guest.class).isPresent() && bob.own(Guest.class).isPresent());
    }

    private static void pollUntil(ThrongClient ada, ThrongClient bob, BooleanSupplier isDone) {
        Launched.await("the clients get there", () -> {
            ada.poll();
            bob.poll();
            return isDone.getAsBoolean();
        });
    }
}
