package io.throng.loadtest.internal.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiguresPageTest {
    private static final Job JOB = Job.loadTest("--bots 5");

    private final Figure tick = Figure.of("tick", JOB, "/tickHz", Target.atLeast(29.5));
    private final Figure failures = Figure.failures(JOB);
    private final Section section = new Section("five", "Five bots", tick, failures);
    private final Ledger ledger = new Ledger(17, "a machine", new TreeMap<>());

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
    void thePageInTheDocsIsWhatItsLedgersGive() throws IOException {
        Path folder = Path.of("../docs/figures");

        assertThat(folder.resolve("README.md"))
                .usingCharset(UTF_8)
                .hasContent(new FiguresPage(Sections.all(), Ledger.readAll(folder)).markdown());
    }

    private void round(String summary) throws IOException {
        List<JsonNode> results = List.of(new ObjectMapper().readTree(summary.replace('\'', '"')));
        section.figures()
                .forEach(figure -> ledger.add(section, figure, figure.value().applyAsDouble(results)));
    }

    private String page(Ledger of) {
        return new FiguresPage(List.of(section), List.of(of)).markdown();
    }
}
