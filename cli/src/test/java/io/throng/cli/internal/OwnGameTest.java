package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
                        public void declare(ActorTypes types) { types.player(Ship.class, Ship::new); }
                        public void admit(ServerWorld world, Admission request) {
                            System.out.println("{\\"answer\\": \\"from the game\\"}");
                            if (request.playerData().equals("crew")) request.accept(); else request.refuse("crew only");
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
                            "FAILED: 1 bots threw, the first java.lang.IllegalStateException: overboard, at Sailor.tick",
                            "Ship.fuel",
                            "Ship.hail");
        }

        JsonNode summary = new ObjectMapper()
                .readTree(folder.resolve("report/summary.json").toFile());
        assertThat(summary.get("failures")).hasSize(1);
        assertThat(summary.at("/bots/connected").asInt()).isEqualTo(10);
        assertThat(summary.at("/bots/full").asInt()).isEqualTo(5);
        assertThat(summary.at("/latencyMs/foreground/p50").isNumber()).isTrue();
        assertThat(List.of(summary.get("mismatches"), summary.get("rpc"))).allMatch(JsonNode::isNull);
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
    void botsThatTheGameRefusesEndTheRunWithItsReason() throws IOException {
        try (var run = launch("Stowaway")) {
            assertThat(run.exitCode()).isOne();
            assertThat(run.output()).contains("throng: no bot could join; the first got REFUSED: crew only");
        }
    }

    private static double bytesPerCall(JsonNode rpc, String kbps, String calls) {
        return rpc.get(kbps).asDouble() * 1000 / 8 / rpc.get(calls).asDouble();
    }

    private Launched launch(String bot) throws IOException {
        Path jar = Jars.build(folder, System.getProperty("java.class.path"), SOURCES);
        return new Launched(
                folder,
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
    }
}
