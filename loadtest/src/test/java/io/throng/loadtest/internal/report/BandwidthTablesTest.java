package io.throng.loadtest.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** In each made-up run, the mean toward one client is 400 kbit/s, of which the levels have 360. */
class BandwidthTablesTest {
    @Test
    void eachTableAddsUpToTheMean() {
        assertThat(firstColumns(Runs.measured(), 12))
                .containsExactly(
                        List.of("<b>Cow 6", "Car 3", "Other events and overhead 391", "Total 400"),
                        List.of(
                                "<b>Cow.movement 6",
                                "Car.fuel 1",
                                "All RPCs 2",
                                "Other events and overhead 391",
                                "Total 400"),
                        List.of("Car.honk 2", "All properties 7", "Other events and overhead 391", "Total 400"));
    }

    @Test
    void rowsThatTheTerminalHasNoRoomForAreAddedTogether() {
        assertThat(firstColumns(Runs.measured(), 1).get(0))
                .containsExactly("<b>Cow 6", "1 more, in the report 3", "Other events and overhead 391", "Total 400");
    }

    @Test
    void withoutTheGatewaysEstimatesUpdatesEventsAndOverheadAreARowEach() throws IOException {
        Bandwidth seen = Bandwidth.of(List.of(), List.of(new Bandwidth.OfRpc("Car", "honk", 2, 10, 0, 0)), 400);

        assertThat(firstColumns(Runs.with(seen), 12))
                .containsExactly(
                        List.of(
                                "Car 2",
                                "Properties in updates 360",
                                "Strings, bytes and other events 4",
                                "Overhead 34",
                                "Total 400"),
                        List.of(
                                "Car.honk 2",
                                "Properties in updates 360",
                                "Strings, bytes and other events 4",
                                "Overhead 34",
                                "Total 400"));
    }

    @Test
    void onALinkThatLosesMuchMoreIsSentThanArrives() throws IOException {
        Bandwidth sent = Bandwidth.of(List.of(new Bandwidth.OfProperty("Car", "fuel", 450, 450, 0, 0)), List.of(), 400);

        assertThat(firstColumns(Runs.with(sent), 12).get(0))
                .containsExactly("Car 450", "Other bytes, less those lost -50", "Total 400");
    }

    @Test
    void partsThatExceedTheMeanAreCalledAFullBotsAndLeaveTheOverheadUnknown() throws IOException {
        assertThat(Figures.KbpsByLevel.of(100, 120, 140, 50, 400).overhead()).isNaN();
        assertThat(Report.table(Runs.with("{'kbpsByLevel': {'events': 50, 'overhead': NaN}}")))
                .containsPattern("A full bot .* events 50, overhead n/a")
                .doesNotContain("Of that");
    }

    private static List<List<String>> firstColumns(Results results, int mostRows) {
        return BandwidthTables.of(results.figures(), mostRows).stream()
                .map(table -> table.rows().stream()
                        .map(row -> row.name() + " " + row.cells().get(0))
                        .toList())
                .toList();
    }
}
