package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code throng loadtest --game}, with a jar that the command has never seen. */
class OwnGameTest {
    private static final String IMPORTS =
            "import io.throng.client.*; import io.throng.model.*; import java.util.random.*;";
    private static final Map<String, String> SOURCES = Map.of(
            "Ship", IMPORTS + """
                    public class %s extends MorpheusActor {
                        final Movement movement = movement().clientAuthority();
                        final IntProperty fuel = intProperty("fuel", 0, 65535);
                        final IntProperty flag = intProperty("flag", 0, 3);
                        final ClientRpc<String> reply = clientRpc("reply", String.class, text -> {});
                        final ServerRpc<String> hail = serverRpc("hail", String.class, text -> reply.call(text + text));
                    }""",
            "Sea", IMPORTS + """
                    public class %s implements GameMode {
                        record Rules(String aboard) {}
                        public java.util.Optional<Record> defaultSettings() { return java.util.Optional.of(new Rules("crew")); }
                        public void declare(ActorTypes types) { types.player(Ship.class, Ship::new); }
                        public void admit(ServerWorld world, Admission request) {
                            System.out.println("{\\"answer\\": \\"from the game\\"}");
                            String aboard = world.settings(Rules.class).aboard();
                            if (request.playerData().equals(aboard)) request.accept(); else request.refuse(aboard + " only");
                        }
                        public void tick(ServerWorld world, double seconds) {
                            world.actors(Ship.class).forEach(ship -> ship.fuel.set(world.tick() & 65535));
                        }
                    }""",
            "Sailor", IMPORTS + """
                    public class %s implements Bot {
                        int number;
                        public String playerData(int number) { this.number = number; return "crew"; }
                        public void tick(ThrongClient client, RandomGenerator random, double seconds) {
                            Ship ship = client.own(Ship.class).orElseThrow();
                            if (number == 3) throw new IllegalStateException("overboard");
                            ship.movement.moveTo(ship.movement.x() + random.nextDouble(), 0, 0);
                            ship.hail.call("a".repeat(50));
                        }
                    }""",
            // Bot 0 is light. It spoils a value, and hides its second call and both answers from its own count.
            "Wrecker", IMPORTS + """
                    import io.throng.client.internal.runtime.ClientRuntime;
                    public class %s implements Bot {
                        int number;
                        public String playerData(int number) { this.number = number; return "crew"; }
                        public void start(ThrongClient client, RandomGenerator random) {
                            if (number != 0) return;
                            var runtime = (ClientRuntime) client;
                            Ship ship = client.own(Ship.class).orElseThrow();
                            var held = runtime.replica().actors().filter(actor -> actor.id() == ship.id()).findAny().get();
                            var type = held.values().type;
                            held.watch(() -> held.values().fields[type.start(type.property("flag"))] = 3);
                            ship.hail.call("");
                            runtime.observeCalls((unused, call, isOutgoing) -> {});
                            ship.hail.call("");
                        }
                        public void tick(ThrongClient client, RandomGenerator random, double seconds) {}
                    }""",
            "Stowaway",
                    IMPORTS
                            + "public class %s implements Bot { public void tick(ThrongClient c, RandomGenerator r, double s) {} }");

    @TempDir
    Path folder;

    @Test
    void theReportSaysWhatEachPropertyAndRpcCostsAndWhichBotThrew() throws IOException {
        try (var run = launch("Sailor")) {
            assertThat(run.exitCode()).as(run.output()).isOne();
            assertThat(run.output())
                    .contains(
                            "Correctness: FAILED\n  1 bots threw, the first java.lang.IllegalStateException: overboard, at Sailor.tick",
                            "Ship.fuel",
                            "Ship.hail");
        }

        JsonNode summary = new ObjectMapper()
                .readTree(folder.resolve("report/summary.json").toFile());
        assertThat(summary.get("failures")).hasSize(1);
        assertThat(summary.at("/bots/connected").asInt()).isEqualTo(10);
        assertThat(summary.at("/bots/full").asInt()).isEqualTo(5);
        assertThat(summary.at("/latencyMs/foreground/p50").isNumber()).isTrue();
        assertThat(Stream.of("/mismatches", "/rpc/lost", "/rpc/duplicated", "/clientRpc/lost", "/clientRpc/duplicated"))
                .allMatch(key -> summary.at(key).asInt(-1) == 0);
        assertThat(summary.at("/rpc/sent").asInt()).isPositive();
        assertThat(summary.at("/clientRpc/sent").asInt()).isPositive();
        JsonNode bandwidth = summary.get("bandwidth");
        assertThat(bandwidth.get("byType").findValuesAsText("type")).containsExactly("Ship");
        assertThat(bandwidth.get("byProperty").findValuesAsText("property"))
                .contains("fuel", "movement")
                .doesNotContain("flag");
        assertThat(bandwidth.get("byRpc").findValuesAsText("rpc")).containsExactly("reply", "hail");
        // Each has its text, and a few bytes to say where it goes.
        assertThat(bytesPerCall(bandwidth.at("/byRpc/0"), "kbps", "callsPerSecond"))
                .isBetween(101.0, 112.0);
        assertThat(bytesPerCall(bandwidth.at("/byRpc/1"), "upKbps", "upCallsPerSecond"))
                .isBetween(55.0, 66.0);
        assertThat(folder.resolve("report/engine.log")).content().contains("from the game");
    }

    @Test
    void aWrongValueALostCallAndARepeatedCallEachFailTheRun() throws IOException {
        try (var run = launch("Wrecker")) {
            assertThat(run.exitCode()).as(run.output()).isOne();
            assertThat(run.output())
                    .contains(
                            "1 replica values differ from the engine's, such as Ship#",
                            ".flag differs in the FOREGROUND",
                            "0 reliable RPCs to the server were lost and 1 ran twice, the first for bot-0",
                            "2 reliable RPCs to clients were lost and 0 ran twice, the first for bot-0");
        }
        assertThat(folder.resolve("report/report.html")).content().contains("2 sent, 2 lost, 0 duplicated");
    }

    @Test
    void botsThatTheGameRefusesEndTheRunWithItsReason() throws IOException {
        try (var run = launch("Stowaway")) {
            assertThat(run.exitCode()).isOne();
            assertThat(run.output()).contains("throng: no bot could join; the first got REFUSED: crew only");
        }
    }

    @Test
    void theGamesSettingsReachItsEngine() throws IOException {
        try (var run = launch("Sailor", "--set", "aboard=cooks")) {
            assertThat(run.exitCode()).isOne();
            assertThat(run.output()).contains("the first got REFUSED: cooks only");
        }
    }

    @Test
    void anUnknownSettingEndsTheRunBeforeItStarts() throws IOException {
        try (var run = launch("Sailor", "--set", "abroad=cooks")) {
            assertThat(run.exitCode()).isNotZero();
            assertThat(run.output()).contains("throng: --set: game.abroad is not a setting; the game has aboard");
        }
        assertThat(folder.resolve("report")).doesNotExist();
    }

    @Test
    void aGameThatCannotBeTakenOverIsRefusedAHandoverBeforeTheRunStarts() throws IOException {
        try (var run = launch("Sailor", "--scenario", "handover")) {
            assertThat(run.exitCode()).isNotZero();
            assertThat(run.output()).contains("--scenario handover needs a game that can be taken over");
        }
        assertThat(folder.resolve("report")).doesNotExist();
    }

    private static double bytesPerCall(JsonNode rpc, String kbps, String calls) {
        return rpc.get(kbps).asDouble() * 1000 / 8 / rpc.get(calls).asDouble();
    }

    private Launched launch(String bot, String... flags) throws IOException {
        Path jar = Jars.build(folder, System.getProperty("java.class.path"), SOURCES);
        Stream<String> usual = Stream.of(
                "loadtest",
                "--game",
                jar.toString(),
                "--bot",
                bot,
                "--bots",
                "10",
                "--full-bots",
                "5",
                "--seconds",
                "2",
                "--warm-up",
                "0",
                "--out",
                "report");
        return new Launched(folder, Stream.concat(usual, Stream.of(flags)).toArray(String[]::new));
    }
}
