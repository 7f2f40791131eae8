package io.throng.bench.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the ledgers as a page of tables, and the comparison with the peer as charts. */
final class FiguresPage {
    private final List<Section> sections;
    private final List<Ledger> ledgers;

    FiguresPage(List<Section> sections, List<Ledger> ledgers) {
        this.sections = sections;
        this.ledgers = ledgers;
    }

    void write(Path folder) throws IOException {
        Files.writeString(folder.resolve("README.md"), markdown());
        for (Section section : sections) {
            if (section.name().equals(Comparisons.PEER)) {
                Files.writeString(folder.resolve("bandwidth.svg"), chart(section, LoadFigures.KBPS));
                Files.writeString(folder.resolve("cpu.svg"), chart(section, LoadFigures.CPU));
            }
        }
    }

    String markdown() {
        var page = new StringBuilder("""
                # Figures

                This page lists Throng's benchmark results. `scripts/bench` writes it, so do not edit it by hand.
                [Performance](../performance.md) explains the method and what limits the results, and has the charts.

                Each figure is the median of several runs, with their range in brackets. A figure in bold misses its target.
                Read bandwidth together with the update rates: a run that sends fewer updates than it should also uses less bandwidth.
                In a command, `TRACES` stands for the folder of recorded crowds. The results were measured on:

                """);
        ledgers.forEach(ledger -> page.append("- JDK " + ledger.jdk() + ": " + ledger.machine() + "\n"));
        for (Section section : sections) {
            page.append("\n## " + section.title() + "\n\n```sh\n");
            section.jobs().stream().map(Job::command).distinct().forEach(command -> page.append(command + "\n"));
            page.append("```\n\n").append(measured(section).isEmpty() ? notMeasured(section) : table(section));
        }
        return page.toString();
    }

    private String table(Section section) {
        List<Ledger> measured = measured(section);
        var table = new StringBuilder("| Figure | Target |");
        for (Ledger ledger : measured) {
            int runs =
                    ledger.samples(section, section.figures().get(0)).values().size();
            table.append(" JDK " + ledger.jdk() + ", " + runs + (runs == 1 ? " run" : " runs") + age(section, ledger)
                    + " |");
        }
        table.append("\n|---|---|").append("---|".repeat(measured.size())).append('\n');
        for (Figure figure : section.figures()) {
            table.append("| " + figure.label() + " | " + figure.target().text() + " |");
            for (Ledger ledger : measured) {
                Samples samples = ledger.samples(section, figure);
                String mark = figure.target().isMissedBy(samples) ? "**" : "";
                table.append(" " + mark + samples.describe() + mark + " |");
            }
            table.append('\n');
        }
        return table.toString();
    }

    private List<Ledger> measured(Section section) {
        return ledgers.stream()
                .filter(ledger -> ledger.sections().containsKey(section.name()))
                .toList();
    }

    private static String notMeasured(Section section) {
        return "This has not been measured on the present code. `scripts/bench --only " + section.name()
                + "` does that.\n";
    }

    private static String age(Section section, Ledger ledger) {
        return ledger.older().contains(section.name()) ? ", of older code" : "";
    }

    private String chart(Section section, String measure) {
        if (measured(section).isEmpty()) {
            return BarChart.svg(measure + ": not measured on the present code", Map.of());
        }
        Ledger ledger = measured(section).get(0);
        Map<String, Double> bars = new LinkedHashMap<>();
        for (Figure figure : section.figures()) {
            double median = ledger.samples(section, figure).median();
            if (figure.label().endsWith(": " + measure) && Double.isFinite(median)) {
                bars.put(figure.label().substring(0, figure.label().indexOf(':')), median);
            }
        }
        return BarChart.svg(measure + ", with 10,000 moving actors" + age(section, ledger), bars);
    }
}
