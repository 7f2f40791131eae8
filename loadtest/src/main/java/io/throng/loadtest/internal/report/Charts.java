package io.throng.loadtest.internal.report;

import io.throng.loadtest.internal.report.LineChart.Line;
import io.throng.loadtest.internal.report.LineChart.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The page's charts, each as a card. */
final class Charts {
    private static final int POINTS_PER_NINE = 40;
    private static final int MOST_NINES = 6;

    private Charts() {}

    /** The axis ends where the samples run out, and the curve ends at the maximum. */
    static String percentiles(Distribution distribution) {
        String title = distribution.timing().title + " (" + distribution.timing().unit + ")";
        if (distribution.count() == 0) {
            return Html.card(title, "", Html.NOT_MEASURED);
        }
        int nines = (int) Math.max(2, Math.min(MOST_NINES, Math.ceil(Math.log10((double) distribution.count()))));
        List<Point> curve = new ArrayList<>();
        for (int i = 0; i < nines * POINTS_PER_NINE; i++) {
            double x = (double) i / POINTS_PER_NINE;
            curve.add(new Point(x, distribution.at(100 - 100 / Math.pow(10, x))));
        }
        curve.add(new Point(nines, distribution.at(100)));
        List<String> marks = distribution.landmarks();
        String note = String.format(
                "p50 %s · p99 %s · p99.9 %s · max %s · %s samples",
                marks.get(0), marks.get(1), marks.get(2), marks.get(3), Text.count(distribution.count()));
        return Html.card(
                title, note, LineChart.of(title, Axis.nines(nines), "percentile", List.of(new Line(title, curve))));
    }

    static String bandwidth(Figures figures) {
        Figures.KbpsByLevel kbps = figures.kbpsByLevel();
        List<String> names = List.of("Foreground", "Midground", "Background", "Events", "Overhead");
        double[] values = {kbps.foreground(), kbps.midground(), kbps.background(), kbps.events(), kbps.overhead()};
        double total = DoubleStream.of(values)
                .filter(value -> value > 0 && Double.isFinite(value))
                .sum();
        double largest = DoubleStream.of(values).filter(Double::isFinite).max().orElse(0);
        StringBuilder bars = new StringBuilder("<table class=\"bars\">\n");
        for (int i = 0; i < values.length; i++) {
            double percent = 100 * Math.max(0, values[i]) / total;
            boolean known = Double.isFinite(percent);
            bars.append("<tr>" + Html.element("th", names.get(i)))
                    .append(String.format(
                            Locale.ROOT,
                            "<td><i class=\"c%d\" style=\"width:%.1f%%\"></i></td>",
                            i,
                            known ? percent * total / largest : 0))
                    .append(Html.element("td", Text.number(values[i], "kbit/s")))
                    .append(Html.element("td", known ? Math.round(percent) + "%" : ""))
                    .append("</tr>\n");
        }
        bars.append("<tr class=\"total\"><th>Total</th><td></td>"
                + Html.element("td", Text.number(kbps.sum(), "kbit/s")) + "<td></td></tr>\n");
        // The parts are the full bots', and the mean is over every bot.
        String whose = kbps.exceeds(figures.wireKbps())
                ? "Toward one full bot, which received more than the mean bot."
                : "Toward one client.";
        return Html.card(
                "By level",
                whose + " Events are spawns, destroys, changes of level, strings, bytes, arrays and codebooks."
                        + " Overhead is the rest: headers, authentication tags, acknowledgements, RPCs, resends and losses.",
                bars + "</table>\n");
    }

    static String overTime(List<Sample> samples) {
        Axis seconds = Axis.upTo(samples.stream()
                .mapToDouble(Sample::second)
                .filter(Double::isFinite)
                .max()
                .orElse(1));
        List<Line> cores = new ArrayList<>(List.of(
                line("Gateways", samples, Sample::gatewayCores),
                line("Engine", samples, Sample::engineCores),
                line("Bots", samples, Sample::botCores)));
        if (samples.stream().mapToDouble(Sample::standbyCores).anyMatch(Double::isFinite)) {
            cores.add(line("Standby", samples, Sample::standbyCores));
        }
        return series(
                        "p99 latency (ms)",
                        seconds,
                        line("Foreground", samples, Sample::foregroundP99Ms),
                        line("RPC", samples, Sample::rpcP99Ms))
                + series("Toward one client (kbit/s)", seconds, line("Mean", samples, Sample::wireKbps))
                + series("Tick rate (Hz)", seconds, line("Engine", samples, Sample::tickHz))
                + series("CPU (cores)", seconds, cores.toArray(Line[]::new));
    }

    private static String series(String title, Axis seconds, Line... lines) {
        return Html.card(title, "", LineChart.of(title, seconds, "seconds", List.of(lines)));
    }

    private static Line line(String name, List<Sample> samples, ToDoubleFunction<Sample> value) {
        return new Line(
                name,
                samples.stream()
                        .map(sample -> new Point(sample.second(), value.applyAsDouble(sample)))
                        .toList());
    }
}
