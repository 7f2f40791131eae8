package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The load test's scenarios that change the engine, in real processes. */
class EngineChangeLoadTest {
    @TempDir
    Path folder;

    @Test
    void aHandoverOverUdpPasses() throws IOException {
        JsonNode summary = pass("--scenario handover --engine-link udp");

        assertThat(summary.at("/engineChange/gapSeconds/max").asDouble()).isPositive();
        assertThat(summary.has("standby")).isFalse();
        assertThat(folder.resolve("report/new-engine.log")).content().contains("Took the world over");
    }

    @Test
    void aTakeoverPasses() throws IOException {
        JsonNode summary = pass("--scenario takeover");

        // The standby waits for 700 ms of silence.
        assertThat(summary.at("/engineChange/gapSeconds/p50").asDouble()).isGreaterThan(0.5);
        assertThat(summary.at("/cpuUsPerClientSecond/standby").asDouble()).isPositive();
        assertThat(folder.resolve("report/standby.log")).content().contains("Took the world over");
    }

    private JsonNode pass(String flags) throws IOException {
        String command =
                "loadtest --actors 300 --bots 30 --full-bots 4 --seconds 2 --warm-up 0 --aeron-dir drivers --out report ";
        try (var run = new Launched(folder, (command + flags).split(" ", -1))) {
            assertThat(run.exitCode()).as(run.output()).isZero();
            assertThat(run.output()).contains("Longest gap (s)", "actors lost 0, values reverted 0");
        }
        assertThat(folder.resolve("drivers")).isEmptyDirectory();
        assertThat(folder.resolve("report")).isDirectoryNotContaining("glob:**.tmp");
        assertThat(folder.resolve(".throng/terms")).doesNotExist();
        assertThat(folder.resolve("report/report.html")).content().contains("Longest gap (s)");

        JsonNode summary = new ObjectMapper()
                .readTree(folder.resolve("report/summary.json").toFile());
        assertThat(summary.at("/counters/engine.takeovers").asInt()).isOne();
        assertThat(summary.at("/rpc/sent").asInt()).isPositive();
        assertThat(List.of("/engineChange/actorsLost", "/engineChange/valuesReverted", "/rpc/lost", "/rpc/duplicated"))
                .allMatch(key -> summary.at(key).asInt(-1) == 0);
        return summary;
    }
}
