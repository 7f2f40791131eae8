package io.throng.loadtest.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.base.internal.counters.Counter;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.counters.ProtocolCounter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
    private final ObjectMapper json = new ObjectMapper();

    @TempDir
    Path dir;

    @Test
    void theSummaryHasEveryKeyInItsUnit() throws IOException {
        Report.write(Runs.measured("A bot was dropped."), dir);

        assertThat(json.readTree(read("summary.json"))).isEqualTo(json.readTree("""
                {"passed": false, "failures": ["A bot was dropped."], "speed": {"verdict": "full-rate", "reasons": []},
                 "notChecked": [], "packetsOnTime": 1.0,
                 "sentHz": {"foreground": 30.0, "midground": 10.0, "background": 1.0}, "measuredSeconds": 20.0,
                 "targets": {"tickHz": 30.0, "updateHz": {"foreground": 30.0, "midground": 10.0, "background": 1.0},
                             "foregroundPlaces": 50, "midgroundPlaces": 500, "budgetKbps": 500, "actorsMayRest": false},
                 "actors": 10000, "actorsSeen": 9999, "held": {"foreground": 50.0, "midground": 400.5, "background": 9548.5},
                 "nearestHeld": 0.9999, "bots": {"connected": 1000, "full": 20, "native": 10, "dropped": 1, "rogues": 0, "rogueReturns": 0},
                 "native": {"corePercent": 0.75},
                 "tickHz": 29.9877, "gatewayMemoryMb": {"before": 90.0, "after": 91.0},
                 "updateHz": {"foreground": 30.0, "midground": 10.0, "background": 1.0},
                 "wireKbps": {"mean": 400.0, "max": 450.5}, "datagramsPerClientSecond": 60.0, "link": {"kbpsPerProcess": 19000.0},
                 "kbpsByLevel": {"foreground": 100.0, "midground": 120.0, "background": 140.0,
                                 "events": 4.0, "overhead": 36.0},
                 "latencyMs": {"foreground": {"p50": 1.0, "p99": 1.98, "p999": 1.998, "max": 1.999},
                               "shown": {"p50": 1.8, "p99": 1.8, "p999": 1.8, "max": 1.8},
                               "rpc": {"p50": 2.0, "p99": 2.0, "p999": 2.0, "max": 2.0}},
                 "engineTickMs": {"p50": 1.5, "p99": 1.5, "p999": 1.5, "max": 1.5},
                 "joinSeconds": {"p50": 0.002, "p99": 0.002, "p999": 0.002, "max": 0.002},
                 "cpuUsPerClientSecond": {"gateway": 500.0, "engine": 80.0, "bots": 700.0, "bareIo": 200.0},
                 "rssMb": {"engine": 210.0, "gateway": 340.0}, "bandwidth": {"byType": [{"type": "<b>Cow", "kbps": 6.0}, {"type": "Car", "kbps": 3.0}],
                   "byProperty": [
                     {"type": "<b>Cow", "property": "movement", "kbps": 6.0, "foreground": 1.0, "midground": 2.0, "background": 3.0},
                     {"type": "Car", "property": "fuel", "kbps": 1.0, "foreground": 1.0, "midground": 0.0, "background": 0.0}],
                   "byRpc": [{"type": "Car", "rpc": "honk", "kbps": 2.0, "callsPerSecond": 10.0, "upKbps": 0.5, "upCallsPerSecond": 1.0}],
                   "otherKbps": 391.0},
                 "mismatches": 2,
                 "rpc": {"sent": 20000, "lost": 3, "duplicated": 4},
                 "clientRpc": {"sent": 19000, "lost": 5, "duplicated": 6},
                 "run": {"trace": "<script>\\"&.txt", "loss": 0.00001, "baseline": true},
                 "counters": {"gateway.datagrams-malformed": 1234},
                 "wholeRunCounters": {"gateway.datagrams-malformed": 1234, "gateway.foreground-turns-skipped": 5678}}
                """));
    }

    @Test
    void aGamesNamesStayTextInThePage() throws IOException {
        Report.write(Runs.measured(), dir);

        assertThat(read("report.html"))
                .contains("<th>&lt;b&gt;Cow.movement</th><td data-heading=\"kbit/s\">6</td>")
                .doesNotContain("<b>Cow");
    }

    @Test
    void whatWasNotMeasuredIsNeverShownAsZero() throws IOException {
        Report.write(Runs.unmeasured(), dir);

        JsonNode summary = json.readTree(read("summary.json"));
        assertThat(List.of("/tickHz", "/datagramsPerClientSecond", "/latencyMs/rpc/p99", "/joinSeconds/max"))
                .allMatch(key -> summary.at(key).isNull());
        assertThat(summary.get("cpuUsPerClientSecond").has("bareIo")).isFalse();
        assertThat(read("rpc.hgrm")).isEqualTo("# Not measured\n");
        assertThat(read("report.html")).contains("Not measured", "n/a").doesNotContain("NaN", "Infinity", "<svg");
        assertThat(Report.table(Runs.unmeasured()))
                .containsPattern("RPC round trip \\(ms\\)( +n/a){4}")
                .contains("5 light, 0 full")
                .doesNotContain("bare I/O", "NaN");
    }

    @Test
    void theLogReadsBackAsTheIntervalsThatWereRecorded() throws IOException {
        Results results = Runs.measured();
        Report.write(results, dir);

        try (var log = new HistogramLogReader(dir.resolve("foreground.hlog").toFile())) {
            for (Histogram recorded : results.intervals().get(Timing.FOREGROUND)) {
                var logged = log.nextIntervalHistogram();
                assertThat(logged).isEqualTo(recorded);
                assertThat(logged.getStartTimeStamp()).isEqualTo(recorded.getStartTimeStamp());
                assertThat(logged.getEndTimeStamp()).isEqualTo(recorded.getEndTimeStamp());
            }
            assertThat(log.nextIntervalHistogram()).isNull();
        }
    }

    @Test
    void percentileFilesAreInMillisecondsButJoinsInSeconds() throws IOException {
        Report.write(Runs.measured(), dir);

        assertThat(read("engine-tick.hgrm")).containsPattern("Max += +1\\.500,");
        assertThat(read("join.hgrm")).containsPattern("Max += +0\\.002,");
    }

    @Test
    void theTableStatesBothKindsOfBotAndTheBaselineAndEndsWithTheVerdicts() {
        assertThat(Report.table(Runs.measured()))
                .contains("1,000 connected (970 light, 20 full, 10 native), 1 dropped", "99.9% in the foreground")
                .containsPattern("Gateway / bare I/O +2\\.5x")
                .endsWith("\nSpeed: FULL RATE\nCorrectness: PASSED\n");
        assertThat(Report.table(Runs.measured("One\033differs.", "Two were lost.")))
                .endsWith("\nSpeed: FULL RATE\nCorrectness: FAILED\n  One differs.\n  Two were lost.\n")
                .doesNotContain("PASSED");
    }

    @ParameterizedTest
    @CsvSource({
        "mismatches, Replicas were not compared with the engine",
        "rpc, Reliable RPCs to the server were not checked",
        "clientRpc, Reliable RPCs to clients were not checked"
    })
    void theVerdictSaysEverywhereWhatWasNotChecked(String figure, String sentence) throws IOException {
        Results results = Runs.with("{'" + figure + "': null}");

        assertThat(Report.table(results)).endsWith("Correctness: PASSED, PARTLY CHECKED\n  " + sentence + "\n");
        assertThat(Page.of(results)).contains("<strong>passed, partly checked</strong><ul><li>" + sentence);
        JsonNode summary = json.readTree(SummaryJson.of(results));
        assertThat(summary.get("passed").asBoolean()).isTrue();
        assertThat(summary.get("notChecked")).extracting(JsonNode::asText).containsExactly(sentence);
    }

    @Test
    void actorsThatTheFinalCheckLeftOutAreInTheVerdict() {
        Map<String, Long> counters = Map.of(Results.ACTORS_NOT_COMPARED, 3L);
        var results =
                new Results(Map.of(), Runs.measured().figures(), Map.of(), List.of(), Map.of(), counters, List.of());

        assertThat(Report.table(results)).contains("PARTLY CHECKED").endsWith("not compared with the engine: 3\n");
    }

    @Test
    void thePageStandsAloneAndEscapesWhatUsersWrote() throws IOException {
        Report.write(Runs.measured("<img src=x> differs."), dir);

        assertThat(read("report.html"))
                .contains("<strong>failed</strong>", "&lt;img src=x&gt; differs.", "&lt;script&gt;&quot;&amp;.txt")
                .contains(
                        "970 light, 20 full, 10 native",
                        "99.9%</text>",
                        "<td>140 kbit/s</td><td>35%</td>",
                        ">1,234</td>")
                .contains("<td>0.00001</td>")
                .doesNotContain("<script", "<img", "<link", "://", "url(", "NaN");
    }

    @Test
    void whatWasCountedOutsideTheMeasurementIsKeptApart() throws IOException {
        String[] parts = Page.of(Runs.measured()).split("<details>", -1);

        assertThat(parts[0]).contains("datagrams-malformed").doesNotContain("turns-skipped");
        assertThat(parts[1]).contains("foreground-turns-skipped", ">5,678<").doesNotContain("datagrams-malformed");
    }

    @Test
    void everyCounterIsExplained() {
        assertThat(Stream.<Counter[]>of(
                                EngineCounter.values(),
                                GatewayCounter.values(),
                                GameCounter.values(),
                                ProtocolCounter.values(),
                                LinkCounter.values())
                        .flatMap(Stream::of)
                        .map(Counter::label)
                        .filter(label -> Glossary.ofCounter("engine." + label).isEmpty()))
                .as("the counters that counters.txt lacks")
                .isEmpty();
    }

    @Test
    void aSecondWithoutDataLeavesAGapInItsLine() {
        assertThat(Charts.overTime(Runs.measured().samples()))
                .contains("d=\"M153.5 55.0h0M364.5 100.0h0L470.0 145.0\"");
    }

    @Test
    void theLocaleChangesNothing() throws IOException {
        Locale original = Locale.getDefault();
        String usual = everything();
        try {
            for (String tag : List.of("de-DE", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(everything()).isEqualTo(usual);
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void preparingCreatesTheFolderAndLeavesItEmpty() {
        Report.prepare(dir.resolve("runs/first"));

        assertThat(dir.resolve("runs/first")).isEmptyDirectory();
    }

    @Test
    void aFileInPlaceOfTheFolderIsRefusedBeforeTheRun() throws IOException {
        Path file = Files.createFile(dir.resolve("taken"));

        assertThatThrownBy(() -> Report.prepare(file))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("taken is a file", "--out");
    }

    private String everything() throws IOException {
        Report.write(Runs.measured(), dir);
        return Report.table(Runs.measured())
                + read("summary.json")
                + read("report.html")
                + read("rpc.hlog")
                + read("rpc.hgrm");
    }

    private String read(String name) throws IOException {
        return Files.readString(dir.resolve(name));
    }
}
