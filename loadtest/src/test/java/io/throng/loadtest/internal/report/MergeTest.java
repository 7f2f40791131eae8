package io.throng.loadtest.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
    @TempDir
    Path dir;

    @Test
    void histogramsAndCountsAddUpAndWhatOneDidNotMeasureStaysUnmeasured() {
        Results one = Runs.measured("A bot was dropped.");
        Report.write(one, dir.resolve("a"));
        Report.write(Runs.measured(1, "A bot was dropped."), dir.resolve("b"));
        Report.write(Runs.unmeasured(), dir.resolve("c"));

        Results two = Merge.of(List.of(dir.resolve("a"), dir.resolve("b")));

        Distribution alone = Distribution.of(one, Timing.FOREGROUND);
        assertThat(Distribution.of(two, Timing.FOREGROUND).count()).isEqualTo(2 * alone.count());
        assertThat(Distribution.of(two, Timing.FOREGROUND).landmarks()).isEqualTo(alone.landmarks());
        assertThat(two.figures().bots()).isEqualTo(new Figures.Bots(2000, 40, 20, 2, 0, 0));
        assertThat(two.figures().nativeBots()).isEqualTo(new Figures.Native(0.75));
        assertThat(two.figures().wireKbps()).isEqualTo(one.figures().wireKbps());
        assertThat(two.figures().mismatches()).isEqualTo(4);
        assertThat(two.figures().targets()).isEqualTo(one.figures().targets());
        assertThat(two.figures().bandwidth().byProperty())
                .isEqualTo(one.figures().bandwidth().byProperty());
        assertThat(two.counters()).isEqualTo(Map.of("gateway.datagrams-malformed", 2468L));
        assertThat(two.wholeRunCounters()).containsEntry("gateway.foreground-turns-skipped", 11_356L);
        assertThat(two.failures()).hasSize(2);
        assertThat(Merge.of(List.of(dir.resolve("a"), dir.resolve("c")))
                        .figures()
                        .rssMb()
                        .engine())
                .isNaN();
    }

    @ParameterizedTest
    @CsvSource({"a,a", "a,b/../a", "link,a", "a,copy", "ab,a", "b,ab", "ab,bc", "abc,a"})
    void aRunIsRefusedASecondTimeUnderAnyName(String one, String other) throws IOException {
        List<String> runs = List.of("a", "b", "c");
        runs.forEach(run -> Report.write(Runs.measured(runs.indexOf(run)), dir.resolve(run)));
        Report.write(Runs.measured(0), dir.resolve("copy"));
        Files.createSymbolicLink(dir.resolve("link"), dir.resolve("a"));
        Report.write(merge("a", "b"), dir.resolve("ab"));
        Report.write(merge("b", "c"), dir.resolve("bc"));
        Report.write(merge("ab", "c"), dir.resolve("abc"));

        assertThat(merge("abc").run()).containsEntry("reports", 3);
        assertThatThrownBy(() -> merge(one, other))
                .hasMessageContaining(dir.resolve(one) + " and " + dir.resolve(other) + " hold the same run");
    }

    @Test
    void theMergedLevelsAddUpToTheMergedMean() throws IOException {
        Report.write(Runs.measured(1), dir.resolve("a"));
        Report.write(
                Runs.with("{'bots': {'full': 1000}, 'wireKbps': {'mean': 600}, 'kbpsByLevel': {'overhead': 236}}"),
                dir.resolve("b"));

        Figures merged = merge("a", "b").figures();

        assertThat(merged.wireKbps().mean()).isEqualTo(500);
        assertThat(merged.kbpsByLevel().sum()).isEqualTo(500);
    }

    @Test
    void aReportWithoutTheShownLatencyOpensUnlessItsSummaryClaimsIt() throws IOException {
        Report.write(Runs.measured(), dir);
        Files.delete(dir.resolve("shown.hlog"));
        assertThatThrownBy(() -> Merge.of(List.of(dir))).hasMessageContaining("shown.hlog");

        Path summary = dir.resolve("summary.json");
        Files.writeString(summary, Files.readString(summary).replaceFirst("\"shown\" : \\{[^}]*},", ""));

        Results older = Merge.of(List.of(dir));
        assertThat(Distribution.of(older, Timing.SHOWN).count()).isZero();
        assertThat(Distribution.of(older, Timing.FOREGROUND).count()).isPositive();
    }

    @Test
    void aFolderThatHoldsNoReportIsNamed() throws IOException {
        Files.writeString(dir.resolve("summary.json"), "{\"passed\": true}");

        assertThatThrownBy(() -> Merge.of(List.of(dir))).hasMessageContaining(dir + " does not hold a whole report");
    }

    @Test
    void runsOverDifferentTicksAreRefusedWhateverTheirClocksSay() throws IOException {
        save("a", 0, 100, 700);
        save("b", 0, 701, 1300);

        assertThatThrownBy(() -> merge("b", "a"))
                .hasMessageContainingAll(
                        dir.resolve("a") + " and " + dir.resolve("b") + " were not measured at the same time",
                        "tick 700");
    }

    @Test
    void clocksMayDifferALittleAndAMergeKeepsOnlyTheTicksThatAllShared() throws IOException {
        save("a", 0, 100, 700);
        save("b", 9, 610, 1210);
        save("c", 9, 800, 1400);
        Report.write(merge("a", "b"), dir.resolve("ab"));

        assertThat(Report.table(merge("ab"))).contains("all measured together for 3 s");
        assertThatThrownBy(() -> merge("ab", "c")).hasMessageContaining("not measured at the same time");
    }

    @Test
    void theClocksTellRunsApartAcrossARestartOrWithoutTicks() throws IOException {
        save("a", 0, 100, 700);
        save("restarted", 61, 100, 700);
        Report.write(Runs.later(61, Runs.measured()), dir.resolve("tickless"));

        assertThatThrownBy(() -> merge("a", "restarted")).hasMessageContaining("60 s before the second began");
        assertThatThrownBy(() -> merge("tickless", "a")).hasMessageContaining("60 s before the second began");
    }

    private void save(String name, int clockSecond, int firstTick, int lastTick) throws IOException {
        Results run = Runs.with("{'deploymentTicks': {'first': " + firstTick + ", 'last': " + lastTick + "}}");
        Report.write(Runs.later(clockSecond, run), dir.resolve(name));
    }

    private Results merge(String... names) {
        return Merge.of(Stream.of(names).map(dir::resolve).toList());
    }
}
