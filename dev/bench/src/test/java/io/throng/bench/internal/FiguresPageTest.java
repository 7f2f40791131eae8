package io.throng.bench.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiguresPageTest {
    private static final Job JOB = Job.loadTest("--bots 5");

    private final Figure tick = Figure.of("tick", JOB, "/tickHz", Target.atLeast(29.5));
    private final Figure failures = Figure.failures(JOB);
    private final Section section = new Section("five", "Five bots", tick, failures);
    private final Ledger ledger = new Ledger(17, "a machine", "first");

    @Test
    void aMedianIsJudgedButOneFailedRunIsAMiss() throws IOException {
        round("{'tickHz': 30, 'failures': []}");
        round("{'tickHz': 12.345, 'failures': ['dropped']}");
        round("{'tickHz': 29.6, 'failures': []}");

        assertThat(page(ledger))
                .contains("scripts/throng loadtest --bots 5\n", "JDK 17, 3 runs")
                .contains("| tick | ≥ 29.5 | 29.6 (12.3 to 30) |", "| failed checks | 0 | **0 (0 to 1)** |");
    }

    @Test
    void aRunWithNoResultIsNotHiddenOnceSaved(@TempDir Path folder) throws IOException {
        round("{'tickHz': 29, 'failures': []}");
        round("{}");
        ledger.write(folder);

        assertThat(page(Ledger.readAll(folder).get(0)))
                .contains("| **29, in 1 of 2 runs** |", "| failed checks | 0 | **0, in 1 of 2 runs** |");
    }

    @Test
    void figuresOfOlderCodeAreDroppedOrMarked(@TempDir Path folder) throws IOException {
        round("{'tickHz': 30, 'failures': []}");
        ledger.write(folder);

        assertThat(page(ledger.asOf("first", false))).contains("| JDK 17, 1 run |");
        Ledger kept = ledger.asOf("second", true);
        assertThat(page(kept.asOf("second", true))).contains("| JDK 17, 1 run, of older code |");
        Ledger dropped = kept.asOf("second", false);
        assertThat(page(dropped)).contains("## Five bots", "not been measured").doesNotContain("| tick |");
        dropped.write(folder);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void roundsAreAddedOnlyOnRequestAndOnlyToThoseOfTheSameCode() throws IOException {
        round("{'tickHz': 30, 'failures': []}");

        assertThat(roundsAfterOneMore(ledger.asOf("second", true), true)).isOne();
        assertThat(roundsAfterOneMore(ledger.asOf("first", false), false)).isOne();
        assertThat(roundsAfterOneMore(ledger.asOf("first", false), true)).isEqualTo(2);
    }

    @Test
    void aBuildIsKnownByItsMeasuredClassesItsOptionsAndItsCSources(@TempDir Path home) throws IOException {
        String first = fingerprint(home, "gateway", "-Xmx1g");

        assertThat(fingerprint(home, "gateway", "-Xmx1g")).isEqualTo(first);
        assertThat(fingerprint(home, "faster gateway", "-Xmx1g")).isNotEqualTo(first);
        assertThat(fingerprint(home, "gateway", "-Xmx2g")).isNotEqualTo(first);
        Files.writeString(home.resolve("c/client.c"), "faster");
        assertThat(fingerprint(home, "gateway", "-Xmx1g")).isNotEqualTo(first);
    }

    @Test
    void aRunWithNoResultDoesNotCountAsOneWithNoGatewayCutOff() throws IOException {
        var cutOff = LoadFigures.cutOff(JOB).value();

        assertThat(cutOff.applyAsDouble(parse("{'counters': {}}"))).isZero();
        assertThat(cutOff.applyAsDouble(parse("{'counters': {'engine.gateways-cut-off': 4}}")))
                .isEqualTo(4);
        assertThat(cutOff.applyAsDouble(parse("{}"))).isNaN();
    }

    @Test
    void thePageInTheDocsIsWhatItsLedgersGive() throws IOException {
        Path folder = Path.of("../../docs/figures");

        assertThat(folder.resolve("README.md"))
                .usingCharset(UTF_8)
                .hasContent(new FiguresPage(Sections.all(), Ledger.readAll(folder)).markdown());
    }

    private void round(String summary) throws IOException {
        List<JsonNode> results = parse(summary);
        section.figures()
                .forEach(figure -> ledger.add(section, figure, figure.value().applyAsDouble(results)));
    }

    private int roundsAfterOneMore(Ledger of, boolean adds) {
        of.begin(section, adds);
        of.add(section, tick, 29);
        assertThat(of.older()).isEmpty();
        return of.samples(section, tick).values().size();
    }

    private static String fingerprint(Path home, String gateway, String options) throws IOException {
        Files.writeString(Files.createDirectories(home.resolve("config")).resolve("jvm.options"), options);
        Path jar = Files.createDirectories(home.resolve("lib")).resolve("throng.jar");
        try (var zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("io/throng/Gateway.class"));
            zip.write(gateway.getBytes(UTF_8));
        }
        return Build.fingerprint(home, Files.createDirectories(home.resolve("c")));
    }

    private static List<JsonNode> parse(String summary) throws IOException {
        return List.of(new ObjectMapper().readTree(summary.replace('\'', '"')));
    }

    private String page(Ledger of) {
        return new FiguresPage(List.of(section), List.of(of)).markdown();
    }
}
