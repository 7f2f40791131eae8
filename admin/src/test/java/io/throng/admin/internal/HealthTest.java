package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.admin.internal.metrics.Readings;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.service.EngineReading;
import io.throng.engine.internal.takeover.RoleStatus;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.agrona.CloseHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HealthTest {
    private final CompletableFuture<Boolean> stuck = new CompletableFuture<>();
    private final CompletableFuture<Boolean> freed = new CompletableFuture<>();
    private Deployment running;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        running = new Deployment(folder);
    }

    @AfterEach
    void stop() {
        freed.complete(true);
        running.close();
    }

    @Test
    void aStalledWorldFailsHealthButNotAScrape() {
        var unused = running.engine.ask(world -> stall());
        running.await("the world is stuck", stuck::isDone);
        long lastNs = running.engine.reading().atNs();
        running.await(
                "the gateways carry on",
                () -> running.gateways.stream()
                        .allMatch(gateway -> gateway.reading().atNs() > lastNs));

        assertStalls("engine", lastNs);
    }

    @Test
    void aStalledGatewayFailsHealthButNotAScrape() {
        running.onHandshake = this::stall;
        running.connect(Map.of("player", "ada", "gateways", List.of(running.address(0))));
        running.await("the gateway is stuck", stuck::isDone);
        long lastNs = running.gateways.get(0).reading().atNs();
        running.await(
                "the others carry on",
                () -> running.engine.reading().atNs() > lastNs
                        && running.gateways.get(1).reading().atNs() > lastNs);

        assertStalls("gateway " + running.address(0), lastNs);
    }

    @Test
    void aDrainedGatewayIsHealthyButNotReadyAndItsClientMoves() {
        ThrongClient ada = running.join("ada");
        running.await("a gateway has her", () -> clients(0) + clients(1) == 1);
        int from = clients(0) == 1 ? 0 : 1;

        assertThat(running.post("/drain", Map.of("gateway", running.address(from)))
                        .status())
                .isEqualTo(202);

        running.await("she has moved", () -> clients(from) == 0 && clients(1 - from) == 1);
        assertThat(ada.disconnect()).isEmpty();
        assertThat(running.get("/health").status()).isEqualTo(200);
        assertTroubled(running.get("/ready"), "gateway " + running.address(from), "draining");
        assertThat(running.post("/tokens", Map.of("player", "bob"))
                        .json()
                        .get("gateways")
                        .toString())
                .isEqualTo("[\"" + running.address(1 - from) + "\"]");
    }

    @Test
    void aProcessThatIsStartingIsHealthyButNotReady() throws IOException {
        try (var port = new AdminPort(Deployment.ANY_PORT, running.key, System::nanoTime)) {
            assertThat(Deployment.send(port, "GET", "/health", "", "").status()).isEqualTo(200);
            assertTroubled(Deployment.send(port, "GET", "/ready", "", ""), "process", "starting");
            assertTroubled(Deployment.send(port, "GET", "/primary", "", ""), "engine", "starting");
        }
    }

    @Test
    void aCheckpointThatCannotBeWrittenFailsABanAndBothProbesUntilItCan() throws IOException {
        running.await(
                "there is a checkpoint",
                () -> running.post("/ban", Map.of("player", "eve")).status() == 200);
        Path obstacle = Files.createDirectories(Path.of(running.checkpoint + ".tmp", "in-the-way"));

        Deployment.Answer ban = running.post("/ban", Map.of("player", "mallory"));
        running.await("it shows", () -> running.get("/health").status() != 200);

        assertThat(ban.status()).isEqualTo(503);
        assertThat(ban.text()).contains("in force, but a restart would undo it");
        assertTroubled(running.get("/health"), "engine", "cannot save");
        assertTroubled(running.get("/ready"), "engine", "cannot save");
        assertThat(running.get("/primary").status()).isEqualTo(200);
        assertThat(running.get("/metrics").text()).contains("throng_engine_checkpoint_failing 1.0");

        Files.delete(obstacle);
        running.await("it recovers", () -> running.get("/health").status() == 200);
        assertThat(running.checkpoint).content().contains("mallory");
    }

    @Test
    void anEngineThatHasBeenReplacedNeverCountsAsStalled() {
        EngineReading live = running.engine.reading();
        var replaced = new EngineReading(
                0,
                "gala",
                9,
                30,
                30,
                0,
                0,
                List.of(),
                live.ticks(),
                Map.of(),
                live.calls(),
                "the disk is full",
                new RoleStatus(RoleStatus.Role.REPLACED, 1, null, 0, 0, null));

        Status alone = Status.of(new Readings(10 * Status.STALL_NS, replaced, Map.of(), null, null));

        assertThat(alone.troubles()).isEqualTo(Map.of("engine", "replaced"));
    }

    @Test
    void idleConnectionsLockNobodyOut() throws IOException {
        List<Socket> idle = new ArrayList<>();
        try {
            while (idle.size() < 300) {
                idle.add(new Socket(
                        running.admin.address().getAddress(),
                        running.admin.address().getPort()));
            }

            assertThat(running.get("/health").status()).isEqualTo(200);
            assertThat(idle.get(0).getInputStream().read()).isEqualTo(-1);
        } finally {
            CloseHelper.closeAll(idle);
        }
    }

    /** Sets the port's clock to just after the limit, instead of waiting for it. */
    private void assertStalls(String part, long lastNs) {
        running.clockNs = () -> lastNs + Status.STALL_NS + 1;

        assertTroubled(running.get("/health"), part, "stalled");
        assertThat(running.get("/primary").status()).isEqualTo(part.equals("engine") ? 503 : 200);
        assertThat(running.get("/ready").status()).isEqualTo(503);
        assertThat(running.get("/metrics").text()).contains("throng_engine_actors", "throng_gateway_clients");

        freed.complete(true);
        running.await("it recovers", () -> running.get("/health").status() == 200);
    }

    private boolean stall() {
        stuck.complete(true);
        return freed.join();
    }

    private int clients(int gateway) {
        return running.gateways.get(gateway).reading().clients();
    }

    private static void assertTroubled(Deployment.Answer answer, String part, String state) {
        assertThat(answer.status()).isEqualTo(503);
        assertThat(answer.json().get("troubles")).hasToString("{\"" + part + "\":\"" + state + "\"}");
    }
}
