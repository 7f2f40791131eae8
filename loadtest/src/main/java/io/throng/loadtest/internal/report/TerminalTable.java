package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Locale;

/** The short form of the results. Its own text is ASCII, as the terminal's encoding is unknown. */
final class TerminalTable {
    private static final int MAX_COSTS = 12;

    private TerminalTable() {}

    static String of(Results results) {
        StringBuilder out = new StringBuilder();
        Facts.of(results).forEach((label, fact) -> out.append(String.format("%-20s%s\n", label, fact)));
        Speed speed = Speed.of(results.figures());
        out.append('\n').append(text(speed.table(), "Rates (a second)"));
        out.append(line("Timings", List.of("p50", "p99", "p99.9", "max")));
        for (Timing timing : Timing.values()) {
            out.append(line(
                    timing.title + " (" + timing.unit + ")",
                    Distribution.of(results, timing).landmarks()));
        }
        out.append('\n');
        if (results.run().containsKey("game")) {
            BandwidthTables.of(results.figures(), MAX_COSTS).forEach(table -> out.append(text(table, table.title())));
        }
        out.append("Speed: " + speed.verdict().words().toUpperCase(Locale.ROOT) + "\n");
        speed.reasons().forEach(reason -> out.append("  " + reason + "\n"));
        out.append("Correctness: " + results.correctness().toUpperCase(Locale.ROOT) + "\n");
        results.remarks().forEach(remark -> out.append("  " + Text.printable(remark) + "\n"));
        return out.toString();
    }

    private static String text(Table table, String title) {
        StringBuilder out = new StringBuilder(line(title, table.headings()));
        table.rows().forEach(row -> out.append(line(Text.printable(row.name()), row.cells())));
        return out + "\n";
    }

    private static String line(String label, List<String> cells) {
        StringBuilder line = new StringBuilder(String.format("%-32s", label));
        cells.forEach(cell -> line.append(String.format(" %11s", cell)));
        return line + "\n";
    }
}
