package io.throng.loadtest.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
        StringBuilder curves = new StringBuilder();
        for (Timing timing : Timing.values()) {
            curves.append(Charts.percentiles(Distribution.of(results, timing)));
        }
        return HEAD
                + Html.element("title", "Throng load test: " + verdict(results))
                + "\n<style>\n" + styleSheet() + "</style>\n<main>\n"
                + header(results)
                + headlines(results)
                + Html.section("Figures", Html.card("Whole run", "", Html.table("facts", Facts.of(results))))
                + Html.section("Percentiles", curves.toString())
                + Html.section("Bandwidth", Charts.bandwidth(figures.kbpsByLevel()) + costs(figures.bandwidth()))
                + Html.section("Second by second", Charts.overTime(results.samples()))
                + Html.section("Details", details(results))
                + "</main>\n</html>\n";
    }

    private static String verdict(Results results) {
        return results.passed() ? "Passed" : "Failed";
    }

    private static String header(Results results) {
        Figures figures = results.figures();
        StringBuilder header = new StringBuilder("<header class=\"" + (results.passed() ? "passed" : "failed") + "\">")
                .append("<h1>Throng load test " + Html.element("strong", verdict(results)) + "</h1>\n")
                .append(Html.element(
                        "p", Text.count(figures.actors()) + " moving actors · bots: " + Facts.bots(figures.bots())));
        if (!results.passed()) {
            header.append("<ul>");
            results.failures().forEach(failure -> header.append(Html.element("li", failure)));
            header.append("</ul>");
        }
        return header.append("</header>\n").toString();
    }

    private static String headlines(Results results) {
        Figures figures = results.figures();
        Figures.Cpu cpu = figures.cpuUsPerClientSecond();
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
                        "p99 work "
                                + Text.number(
                                        Distribution.of(results, Timing.ENGINE_TICK)
                                                .at(99),
                                        "ms"))
                + headline("Gateway CPU", Text.number(cpu.gateway(), "µs"), "per client-second" + baseline)
                + "</div>\n";
    }

    private static String headline(String title, String value, String note) {
        return "<div class=\"card\">" + Html.element("small", title) + Html.element("b", value)
                + Html.element("small", note) + "</div>\n";
    }

    private static String costs(@Nullable Bandwidth bandwidth) {
        return bandwidth == null
                ? ""
                : bandwidth.tables().stream()
                        .map(rows -> Html.card(rows.get(0).get(0), "for one client", Html.grid(rows)))
                        .collect(Collectors.joining());
    }

    private static String details(Results results) {
        Map<String, String> run = new LinkedHashMap<>();
        results.run().forEach((name, value) -> run.put(name, Text.setting(value)));
        Map<String, String> counters = new TreeMap<>();
        results.counters().forEach((name, value) -> counters.put(name, Text.count(value)));
        return Html.card("Run settings", "", Html.table("facts", run))
                + Html.card("Counters", "", Html.table("counters", counters));
    }

    private static String styleSheet() throws IOException {
        try (InputStream css = requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        }
    }
}
