package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.base.internal.counters.Counter;
import io.throng.client.Disconnect;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.seal.ConnectToken;
import io.throng.tokens.internal.KeyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
    private static Deployment running;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        running = new Deployment(folder);
    }

    @AfterAll
    static void stop() {
        running.close();
    }

    @ParameterizedTest
    @CsvSource({
        "GET,/players",
        "GET,/bans",
        "POST,/kick",
        "POST,/ban",
        "POST,/unban",
        "POST,/drain",
        "POST,/tokens",
        "POST,/inspect",
        "POST,/actors",
        "GET,/calls"
    })
    void aRouteThatActsOrNamesPlayersWantsTheKey(String method, String path) {
        String wrong = Base64.getEncoder().encodeToString(new byte[32]);
        for (String given : List.of("", "Bearer", "Bearer " + wrong, "Basic " + running.secret(), running.secret())) {
            assertThat(Deployment.send(running.admin, method, path, given, "").status())
                    .isEqualTo(401);
        }
    }

    @ParameterizedTest
    @CsvSource({"/metrics", "/health", "/ready", "/status", "/primary"})
    void aProbeNeedsNoKey(String path) {
        assertThat(Deployment.send(running.admin, "GET", path, "", "").status()).isEqualTo(200);
        assertThat(Deployment.send(running.admin, "HEAD", path, "", "").status())
                .isEqualTo(200);
    }

    @Test
    void theAdminPageNeedsNoKeyAndIsTheOnlyPageOfItsOrigin() {
        for (String path : List.of("/", "/viewer/admin/page.js")) {
            assertThat(Deployment.send(running.admin, "GET", path, "", "").status())
                    .isEqualTo(200);
        }
        for (String path : List.of("/viewer/index.html", "/viewer/../Site.class", "/viewer/none.js")) {
            assertThat(running.get(path).status()).isEqualTo(404);
        }
    }

    @Test
    void aStartupActorIsInspectedByNameAtEitherGatewayAndCallsReachTheMetrics() {
        Set<String> asked = new HashSet<>();
        for (int gateway = 0; gateway < 2; gateway++) {
            String player = "looker-" + gateway;
            ThrongClient client =
                    running.connect(Map.of("player", player, "gateways", List.of(running.address(gateway))));
            running.await("it joins", () -> client.state() == ThrongClient.State.PLAYING);

            JsonNode answer = running.post("/inspect", Map.of("actor", "buggy", "player", player))
                    .json();

            assertThat(answer.at("/actor/type").asText()).isEqualTo("Vehicle");
            assertThat(answer.at("/client/level").asText()).isEqualTo("foreground");
            asked.add(answer.at("/client/gateway").asText());
            client.close();
        }
        assertThat(asked).hasSize(2);
        assertThat(running.get("/metrics").text())
                .contains("throng_engine_calls_total{caller=\"client\",rpc=\"Vehicle.enter\"} 0.0");
    }

    @Test
    void aKeyOutlivesOneRotationButNotTwo() {
        String first = "Bearer " + running.secret();
        for (int status : new int[] {200, 401}) {
            KeyFiles.rotate(running.keyFile);
            running.key.refresh();
            assertThat(Deployment.send(running.admin, "GET", "/bans", first, "").status())
                    .isEqualTo(status);
            assertThat(running.get("/bans").status()).isEqualTo(200);
        }
    }

    @Test
    void aPlayerIsListedUnderItsOwnNameAndKicked() {
        String name = "a\"da\n<b>\u00e9";
        ThrongClient ada = running.join(name);
        ThrongClient bystander = running.join("bystander");
        assertThat(running.get("/players").json().get("players")).anySatisfy(player -> {
            assertThat(player.get("player").asText()).isEqualTo(name);
            assertThat(player.get("data").asText()).isEqualTo("red");
        });

        assertThat(running.post("/kick", Map.of("player", name, "reason", "rude"))
                        .text())
                .isEqualTo("{\"kicked\":1}");

        running.await("she is told", () -> ada.disconnect().isPresent());
        assertThat(ada.disconnect()).contains(new Disconnect(DisconnectReason.KICKED, "rude"));
        assertThat(bystander.disconnect()).isEmpty();
        assertThat(running.get("/players").json().findValuesAsText("player"))
                .contains("bystander")
                .doesNotContain(name);
        running.await("it is counted", () -> metric("throng_engine_counted_total{reason=\"players-kicked\"}") == 1);
    }

    @Test
    void aBanLastsUntilItIsLifted() {
        ThrongClient bob = running.join("bob");
        running.post("/ban", Map.of("player", "bob", "reason", "cheats"));
        running.await("he is told", () -> bob.disconnect().isPresent());

        assertThat(running.join("bob").disconnect()).contains(new Disconnect(DisconnectReason.BANNED, "cheats"));
        assertThat(running.get("/bans").text()).isEqualTo("{\"bans\":{\"bob\":\"cheats\"}}");

        assertThat(running.post("/unban", Map.of("player", "bob")).status()).isEqualTo(200);
        assertThat(running.join("bob").disconnect()).isEmpty();
    }

    @Test
    void aTokenListsTheProcesssGatewaysOrThoseAskedFor() {
        assertThat(listed(running.post("/tokens", Map.of("player", "cy")).json()))
                .containsExactlyInAnyOrder(running.address(0), running.address(1));
        assertThat(listed(running.post(
                                "/tokens", Map.of("player", "cy", "gateways", List.of("b.invalid:2", "a.invalid:1")))
                        .json()))
                .containsExactly("b.invalid:2", "a.invalid:1");
    }

    @Test
    void tokensShareOutMoreGatewaysThanOneCanList() throws IOException {
        List<String> advertised = IntStream.rangeClosed(1, 20)
                .mapToObj(port -> "play.invalid:" + port)
                .toList();
        Set<String> seen = new HashSet<>();
        try (var port = new AdminPort(Deployment.ANY_PORT, running.key, System::nanoTime)) {
            port.serve(running.gateways, running.tokens, advertised);
            running.await("each has been listed", () -> {
                List<String> some = listed(
                        Deployment.send(port, "POST", "/tokens", "Bearer " + running.secret(), "{\"player\":\"cy\"}")
                                .json());
                assertThat(some).hasSize(16).doesNotHaveDuplicates().isSubsetOf(advertised);
                seen.addAll(some);
                return seen.size() == advertised.size();
            });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /nothing          | {}                                   | 404 | /metrics
            /players          | {}                                   | 405 | use GET
            /kick             | player=ada                           | 400 | not JSON
            /kick             | {"player":"a"} {}                    | 400 | not JSON (more follows its end, near line 1
            /kick             | {"player":"a"                        | 400 | not JSON (it ends too soon
            /kick             | {"player":"a"]                       | 400 | not JSON (it has a syntax error, near line 1, column 14)
            /kick             | {"player":NaN}                       | 400 | not JSON (it has a syntax error
            /inspect          | {"actor":1.5}                        | 400 | a whole number, or text in quotes
            /kick             | {"player":"a","player":"b"}          | 400 | Duplicate
            /kick             | ["ada"]                              | 400 | not a JSON object
            /kick             | {"name":"ada"}                       | 400 | 'name' is not a field here; use [player, reason]
            /kick             | {"player":"nobody"}                  | 404 | no such player
            /ban              | {"player":7}                         | 400 | has to be text
            /ban              | {"player":"\\ud800"}                 | 400 | has to be text
            /ban              | {"player":""}                        | 400 | missing or empty
            /unban            | {"player":"nobody"}                  | 404 | no such player
            /drain            | {"gateway":"elsewhere"}              | 404 | it has [127.0.0.1:
            /drain?gateway=x  | {}                                   | 400 | no query
            /tokens           | {"player":"a","ttlSeconds":0}        | 400 | from 1 to 86400
            /tokens           | {"player":"a","gateways":[]}         | 400 | use 1 to 16
            /tokens           | {"player":"a","gateways":["a"]}      | 400 | write HOST:PORT
            /tokens           | {"player":"a","gateways":"a:1"}      | 400 | list of texts
            """)
    void aMistakeIsNamed(String path, String body, int status, String problem) {
        Deployment.Answer answer = running.post(path, body);
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.json().get("error").asText()).contains(problem);
    }

    @Test
    void anOversizedBodyIsRefusedAndCounted() {
        assertThat(running.post("/ban", " ".repeat(20_000)).status()).isEqualTo(413);
        assertThat(metric("throng_admin_refusals_total{status=\"413\"}")).isOne();
    }

    @Test
    void metricsFollowAClientAndAreAllDocumented() throws IOException {
        running.connect(Map.of("player", "di", "gateways", List.of(running.address(0))));
        String gateway = "{gateway=\"" + running.address(0) + "\"";
        for (String series : List.of(
                "throng_engine_players",
                "throng_engine_tick_seconds_count",
                "throng_gateway_tick_seconds_count" + gateway + "}",
                "throng_gateway_clients" + gateway + "}",
                "throng_gateway_capacity_clients" + gateway + "}",
                "throng_gateway_pace_ticks" + gateway + "}",
                "throng_gateway_udp_bytes_total" + gateway + "}",
                "throng_gateway_round_trip_seconds_count" + gateway + "}",
                "throng_gateway_level_bytes_total" + gateway + ",level=\"events\"}",
                "throng_gateway_turns_served_total" + gateway + ",level=\"foreground\"}",
                "throng_gateway_type_bytes_total" + gateway + ",level=\"foreground\",type=\"Wanderer\"}",
                "throng_gateway_property_bytes_total" + gateway
                        + ",level=\"foreground\",property=\"movement\",type=\"Wanderer\"}")) {
            running.await(series + " rises", () -> metric(series) > 0);
        }
        String scrape = running.get("/metrics").text();
        for (Counter counter : Stream.<Counter[]>of(
                        GameCounter.values(),
                        ProtocolCounter.values(),
                        LinkCounter.values(),
                        EngineCounter.values(),
                        GatewayCounter.values())
                .flatMap(Stream::of)
                .toList()) {
            assertThat(scrape)
                    .contains("throng_gateway_counted_total" + gateway + ",reason=\"" + counter.label() + "\"}");
        }
        assertThat(Files.readString(Path.of("../docs/operations.md")))
                .contains(scrape.lines()
                        .filter(line -> line.startsWith("# TYPE throng_"))
                        .map(line -> line.split(" ", -1)[2].substring("throng_".length()))
                        .toList());
    }

    private static List<String> listed(JsonNode answer) {
        return ConnectToken.parse(answer.get("token").asText()).gateways();
    }

    private static double metric(String series) {
        return running.get("/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .sum();
    }
}
