package io.throng.loadtest.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** {@code report.html}: one file that runs no script and requests nothing. */
final class Page {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            """;

    private Page() {}

    static String of(Results results) throws IOException {
        Figures figures = results.figures();
        Speed speed = Speed.of(figures);
        StringBuilder curves = new StringBuilder();
        for (Timing timing : Timing.values()) {
            curves.append(Charts.percentiles(Distribution.of(results, timing)));
        }
        return HEAD
                + Html.element(
                        "title",
                        "Throng load test: " + results.correctness() + ", speed "
                                + speed.verdict().words())
                + "\n<style>\n" + styleSheet() + "</style>\n<main>\n"
                + header(results, speed)
                + headlines(results)
                + Html.section("Speed", Html.card(speed.table()))
                + Html.section(
                        "Figures",
                        Html.card(
                                "Summary",
                                "For the measured seconds, unless a row says otherwise.",
                                Html.facts(Facts.of(results))))
                + Html.section("Percentiles", curves.toString())
                + Html.section("Bandwidth", Charts.bandwidth(figures) + costs(figures))
                + Html.section("Second by second", Charts.overTime(results.samples()))
                + Html.section("Details", details(results))
                + Html.section("Terms", Html.card("What the terms mean", "", Html.facts(Glossary.TERMS)))
                + "</main>\n</html>\n";
    }

    private static String correctnessClass(Results results) {
        return !results.passed() ? "failed" : results.notChecked().isEmpty() ? "passed" : "unknown";
    }

    private static String header(Results results, Speed speed) {
        Figures figures = results.figures();
        return "<header><h1>Throng load test</h1>\n<p>"
                + Text.html(Text.count(figures.actors()) + " moving actors · bots: " + Facts.bots(figures.bots()))
                + " · <a href=\"#terms\">what the terms mean</a></p>\n<div class=\"verdicts\">\n"
                + verdict("Correctness", correctnessClass(results), results.correctness(), results.remarks())
                + verdict("Speed", speed.verdict().key(), speed.verdict().words(), speed.reasons())
                + "</div></header>\n";
    }

    private static String verdict(String subject, String cssClass, String words, List<String> reasons) {
        return "<div class=\"card " + cssClass + "\">" + subject + ": " + Html.element("strong", words)
                + (reasons.isEmpty()
                        ? ""
                        : reasons.stream()
                                .map(reason -> Html.element("li", reason))
                                .collect(Collectors.joining("", "<ul>", "</ul>")))
                + "</div>\n";
    }

    private static String headlines(Results results) {
        Figures figures = results.figures();
        Figures.Cpu cpu = figures.cpuUsPerClientSecond();
        Figures.Targets targets = figures.targets();
        Distribution foreground = Distribution.of(results, Timing.FOREGROUND);
        String baseline = Double.isFinite(cpu.gatewayOverBareIo())
                ? ", " + Text.number(cpu.gatewayOverBareIo()) + "× bare I/O"
                : "";
        return "<div class=\"headlines\">\n"
                + headline(
                        "Foreground latency, p99",
                        Text.number(foreground.at(99), "ms"),
                        "p50 " + Text.number(foreground.at(50), "ms"))
                + headline(
                        "Toward one client",
                        Text.number(figures.wireKbps().mean(), "kbit/s"),
                        "worst client " + Text.number(figures.wireKbps().max(), "kbit/s"))
                + headline(
                        "Tick rate",
                        Text.number(figures.tickHz(), "Hz"),
                        (targets == null ? "" : "target " + Text.number(targets.tickHz(), "Hz") + ", ") + "p99 work "
                                + Text.number(
                                        Distribution.of(results, Timing.ENGINE_TICK)
                                                .at(99),
                                        "ms"))
                + headline("Gateway CPU", Text.number(cpu.gateway(), "µs"), "for each client and second" + baseline)
                + "</div>\n";
    }

    private static String headline(String title, String value, String note) {
        return "<div class=\"card\">" + Html.element("small", title) + Html.element("b", value)
                + Html.element("small", note) + "</div>\n";
    }

    private static String costs(Figures figures) {
        return BandwidthTables.of(figures, Integer.MAX_VALUE).stream()
                .map(Html::card)
                .collect(Collectors.joining());
    }

    private static String details(Results results) {
        Map<String, String> run = new LinkedHashMap<>();
        results.run().forEach((name, value) -> run.put(name, Text.setting(value)));
        return Html.card("Run settings", "The flags of throng loadtest, and the machine.", Html.facts(run))
                + counters(results);
    }

    private static String counters(Results results) {
        Map<String, Long> whole = results.wholeRunCounters();
        if (whole == null) {
            return counters("Counters", "For the whole run, with the warm-up.", results.counters());
        }
        Map<String, Long> outside = new TreeMap<>(whole);
        results.counters().forEach((name, count) -> outside.merge(name, -count, Long::sum));
        outside.values().removeIf(count -> count <= 0);
        return counters("Counters", "For the measured seconds.", results.counters())
                + "<details><summary>Counters from before and after the measurement</summary>\n"
                + counters(
                        "Before and after",
                        "Starting, joining, warming up and the final check stall the servers, so skipped work is normal here.",
                        outside)
                + "</details>\n";
    }

    private static String counters(String title, String note, Map<String, Long> counters) {
        return Html.card(new Table(
                title,
                note,
                List.of("count"),
                new TreeMap<>(counters)
                        .entrySet().stream()
                                .map(each -> new Table.Row(
                                        each.getKey(),
                                        Glossary.ofCounter(each.getKey()),
                                        Table.Style.PLAIN,
                                        List.of(Text.count(each.getValue()))))
                                .toList()));
    }

    private static String styleSheet() throws IOException {
        try (InputStream css = requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        }
    }
}
