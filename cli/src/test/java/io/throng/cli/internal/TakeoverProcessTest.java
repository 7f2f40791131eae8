package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.link.internal.aeron.PortRange;
import io.throng.tokens.internal.KeyFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Handovers and standbys in real processes on one machine, while customers keep making calls. */
class TakeoverProcessTest {
    /** A busy test machine must not set a takeover off. */
    private static final String SETTINGS = """
            aeron-dir = "link"
            checkpoint = "world.checkpoint"
            checkpoint-every = "200ms"
            takeover-after = "2s"
            listen = "127.0.0.1:0"
            no-web = true
            warm-up = "0s"
            """;

    private static final String NOT_PRIMARY = "503 {\"error\":\"this engine does not run the world";

    private static final String ADA = "{\"player\": \"ada\"}";

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path folder;

    private Crowd crowd;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("throng.toml"), SETTINGS);
        Bank.pack(folder.resolve("vault.jar"), Vault.class);
        Bank.pack(folder.resolve("faulty.jar"), Vault.Faulty.class);
    }

    @Test
    void aHandoverMovesTheWorldAndOneThatFailsLeavesItWhereItWas() throws IOException {
        // An address of this test's own, at which the usual port is free.
        String host = "127.74.60." + (1 + ProcessHandle.current().pid() % 250);
        Launched first = launch("engine --game vault.jar --admin " + host).awaitRunning();
        Launched gateway = startBusiness(launch("gateway"));

        Launched faulty = launch("engine --game faulty.jar --handover");
        assertThat(faulty.exitCode()).isOne();
        assertThat(faulty.output())
                .containsPattern(
                        "throng: the handover has failed, and any running engine carries on: .*the door is stuck");
        Launched faster = launch("engine --game vault.jar --handover --tick-hz 60");
        assertThat(faster.exitCode()).isOne();
        assertThat(faster.output()).contains("--tick-hz is 60 here, and 30 in the running engine");
        assertBalanced(1);

        Launched second =
                launch("engine --game vault.jar --handover --admin " + host).awaitRunning();
        assertThat(first.exitCode()).isZero();
        assertThat(second.output()).contains("This engine has taken the world over");
        assertBalanced(1);

        Launched.await(
                "the new engine has the usual port",
                () -> status(host + ":" + AdminOptions.ENGINE_PORT).contains("is the primary, in term 2"));
        assertThat(second.ask("/game/visits")).isEqualTo("200 1");
        assertThat(first.output()).containsOnlyOnce("INFO Gateway").contains("INFO Engine");
        assertThat(second.output()).doesNotContain("WARN", "ERROR").doesNotContainPattern("Engine \\w+ has linked");

        crowd.join("bob", launch("gateway").awaitRunning().address());
        assertBalanced(2);
        assertThat(gateway.output()).doesNotContain("Waiting for the engine");
    }

    @Test
    void theGatewaysOfUpServeTheEngineThatReplacesItsOwn() throws IOException {
        Launched up = startBusiness(launch("up --game vault.jar"));
        assertThat(up.get("/metrics")).contains("game_openings_total 1.0");

        Launched engine = launch("engine --game vault.jar --handover").awaitRunning();
        assertBalanced(1);

        Launched.await(
                "it shows",
                () -> up.ask("/ready").startsWith("200") && up.get("/ready").contains("replaced"));
        assertThat(up.ask("/health")).startsWith("200");
        assertThat(up.ask("/primary")).startsWith("503");
        assertThat(List.of(up.ask("/players"), up.ask("/game/visits")))
                .allMatch(answer -> answer.startsWith(NOT_PRIMARY));
        assertThat(up.get("/metrics"))
                .contains("throng_engine_role{role=\"replaced\"} 1.0")
                .doesNotContain("throng_engine_players", "game_openings");
        assertThat(status(up.adminAddress())).startsWith("0 Engine: replaced");
        assertThat(engine.ask("/primary")).startsWith("200");

        up.stop();
        assertThat(up.exitCode()).isZero();
        assertThat(engine.isAlive()).isTrue();
    }

    @Test
    void aStandbyTakesOverFromAKilledEngineAndAnotherFromAHungOne() throws IOException, InterruptedException {
        Launched second = launch("engine --game vault.jar --standby").awaitRunning();
        Launched.await("it waits", () -> second.get("/ready").contains("\"waiting\""));
        assertThat(second.ask("/ready")).startsWith("503").contains("no primary answers");
        assertThat(second.ask("/health")).startsWith("200");
        assertThat(status(second.adminAddress())).startsWith("1 Standby: waiting");

        Launched first = launch("engine --game vault.jar").awaitRunning();
        Launched gateway = startBusiness(launch("gateway"));
        awaitSync(first, second);
        assertBothShowTheirRoles(first, second);

        first.kill();
        assertBalanced(1);

        Launched plain = launch("engine --game vault.jar");
        assertThat(plain.exitCode()).isOne();
        assertThat(plain.output()).contains("has a world; add --standby");

        Launched third = launch("engine --game vault.jar --standby").awaitRunning();
        awaitSync(second, third);
        second.signal("STOP");
        assertBalanced(1);
        Launched.await(
                "the new engine writes the checkpoint",
                () -> third.get("/metrics")
                        .matches("(?s).*throng_engine_counted_total\\{reason=\"checkpoints-written\"} [1-9].*"));
        assertThat(third.ask("/primary")).startsWith("200").contains("\"term\":3");

        second.signal("CONT");
        assertThat(second.exitCode()).isOne();
        assertThat(second.output()).contains("a standby has taken the world over");
        crowd.join("bob", launch("gateway").awaitRunning().address());
        assertBalanced(2);
        assertThat(third.ask("/health")).startsWith("200");
        assertThat(gateway.output().lines().filter(line -> line.contains("Waiting for the engine")))
                .hasSizeLessThan(3);
    }

    @Test
    void anEngineThatStopsFreesTheSharedMemoryOfOneThatWasKilled() throws IOException {
        Launched first = launch("engine --game vault.jar").awaitRunning();
        Launched second = launch("engine --game vault.jar --standby").awaitRunning();
        second.kill();

        first.stop();

        assertThat(first.exitCode()).isZero();
        assertThat(folder)
                .isDirectoryNotContaining(file -> file.getFileName().toString().startsWith("link"));
    }

    @Test
    void aFollowerWithAnotherArbiterIsRefused() throws IOException {
        Launched first = launch("engine --game vault.jar").awaitRunning();

        Launched standby = launch("engine --game vault.jar --standby --arbiter elsewhere");

        assertThat(standby.exitCode()).isOne();
        assertThat(standby.output())
                .contains(
                        "cannot be a standby", "elsewhere, is not the running engine's; give both the same --arbiter");
        assertThat(first.ask("/primary")).startsWith("200");
    }

    @Test
    void overUdpAWorldMovesOnlyWithinItsListSoThatWhateverStartsLaterFindsIt() throws IOException {
        List<String> addresses = Stream.generate(PortRange::findFreePair)
                .distinct()
                .limit(3)
                .map(port -> "localhost:" + port)
                .toList();
        String home = addresses.get(0);
        String spare = addresses.get(1);
        String unlisted = addresses.get(2);
        String list = " --engine " + home + " --engine " + spare;
        String engine = "engine --game vault.jar" + list + " --link ";
        KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
        Launched first = launch(engine + home).awaitRunning();

        Launched stranger = launch(engine + unlisted + " --standby");
        assertThat(stranger.exitCode()).isOne();
        Launched widener = launch(engine + unlisted + " --engine " + unlisted + " --handover");
        Launched halfBlind = launch("gateway --engine " + home);
        assertThat(List.of(widener.exitCode(), halfBlind.exitCode())).containsOnly(1);
        assertThat(stranger.output()).contains("listens at " + unlisted, "choose a --link that is listed");
        assertThat(widener.output()).contains("the world was started with " + home + ", " + spare + ".");
        assertThat(halfBlind.output()).contains("throng: the world's engine may move to " + spare);

        launch(engine + spare + " --handover").awaitRunning();
        assertThat(first.exitCode()).isZero();
        Launched plain = launch(engine + home);
        startBusiness(launch("gateway" + list));
        assertBalanced(1);
        assertThat(plain.exitCode()).isOne();
        assertThat(plain.output()).contains(spare + ", and has a world; add --standby");
    }

    private static void assertBothShowTheirRoles(Launched primary, Launched standby) {
        assertThat(standby.ask("/ready")).contains("\"name\":\"standby\",\"term\":1");
        assertThat(primary.ask("/primary")).startsWith("200");
        assertThat(standby.ask("/primary")).startsWith("503");
        assertThat(List.of(standby.ask("/players"), standby.ask("/game/visits"), standby.post("/inspect", ADA)))
                .allMatch(answer -> answer.startsWith(NOT_PRIMARY));
        assertThat(primary.post("/inspect", ADA)).startsWith("200").contains("\"level\":\"foreground\"");
        assertThat(primary.get("/metrics"))
                .contains("throng_engine_role{role=\"primary\"} 1.0", "throng_engine_term 1.0");
        assertThat(standby.get("/metrics"))
                .contains("throng_engine_role{role=\"primary\"} 0.0", "throng_engine_role{role=\"standby\"} 1.0");
        assertThat(status(standby.adminAddress())).startsWith("0 Standby: ready");
        assertThat(status(primary.adminAddress(), standby.adminAddress()))
                .startsWith("0 Engine: ready")
                .contains(
                        "Its standby is in sync, with a lag of",
                        standby.adminAddress() + " follows the primary of term 1");
    }

    private static void awaitSync(Launched primary, Launched standby) {
        Launched.await(
                "the standby is in sync",
                () -> standby.ask("/ready").startsWith("200")
                        && primary.get("/metrics").contains("throng_engine_standby_in_sync 1.0"));
    }

    /** Has a customer join through this process's gateway, and make calls from then on. */
    private Launched startBusiness(Launched gateway) throws IOException {
        crowd = new Crowd(processes.launch(folder, List.of(), Customers.class, ""), folder);
        crowd.join("ada", gateway.awaitRunning().address());
        crowd.order("bustle");
        return gateway;
    }

    private void assertBalanced(int customers) throws IOException {
        assertThat(crowd.order("audit")).isEqualTo(customers + " visits, " + customers + " customers, all deposits");
    }

    /** The exit status, and then what was printed. */
    static String status(String... ports) {
        var printed = new StringWriter();
        var writer = new PrintWriter(printed, true);
        int code = Throng.commandLine(Map.of())
                .setOut(writer)
                .setErr(writer)
                .execute(
                        Stream.concat(Stream.of("status"), Arrays.stream(ports)).toArray(String[]::new));
        return code + " " + printed;
    }

    private Launched launch(String arguments) throws IOException {
        return processes.launch(folder, List.of(), Throng.class, arguments + " --config throng.toml");
    }
}
