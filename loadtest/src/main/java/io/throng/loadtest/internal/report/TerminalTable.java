package io.throng.loadtest.internal.report;

import java.util.List;

/** The short form of the results. Its own text is ASCII, as the terminal's encoding is unknown. */
final class TerminalTable {
    private static final int MAX_COSTS = 12;

    private TerminalTable() {}

    static String of(Results results) {
        StringBuilder out = new StringBuilder();
        Facts.of(results).forEach((label, fact) -> out.append(String.format("%-20s%s\n", label, fact)));
        out.append('\n').append(row("", List.of("p50", "p99", "p99.9", "max")));
        for (Timing timing : Timing.values()) {
            out.append(row(
                    timing.title + " (" + timing.unit + ")",
                    Distribution.of(results, timing).landmarks()));
        }
        out.append('\n');
        Bandwidth bandwidth = results.figures().bandwidth();
        if (bandwidth != null && results.run().containsKey("game")) {
            bandwidth.tables().stream().filter(rows -> rows.size() > 1).forEach(rows -> out.append(costs(rows)));
        }
        if (results.passed()) {
            out.append("PASSED\n");
        }
        results.failures()
                .forEach(failure ->
                        out.append("FAILED: ").append(Text.printable(failure)).append('\n'));
        return out.toString();
    }

    private static String costs(List<List<String>> rows) {
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows.subList(0, Math.min(rows.size(), 1 + MAX_COSTS))) {
            out.append(String.format("%-32s", Text.printable(row.get(0))));
            row.stream().skip(1).forEach(cell -> out.append(String.format(" %11s", cell)));
            out.append('\n');
        }
        return out
                + (rows.size() > 1 + MAX_COSTS
                        ? "and " + (rows.size() - 1 - MAX_COSTS) + " more in the report\n\n"
                        : "\n");
    }

    private static String row(String label, List<String> cells) {
        StringBuilder row = new StringBuilder(String.format("%-24s", label));
        cells.forEach(cell -> row.append(String.format(" %8s", cell)));
        return row.append('\n').toString();
    }
}
