package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Locale;

/** Draws lines as inline SVG. Colours come from the page's classes {@code c0} and up. */
final class LineChart {
    private static final int LEFT = 48;
    private static final int RIGHT = 470;
    private static final int TOP = 10;
    private static final int BOTTOM = 190;

    /** A point with a NaN leaves a gap in its line. */
    record Point(double x, double y) {
        boolean exists() {
            return Double.isFinite(x) && Double.isFinite(y);
        }
    }

    record Line(String name, List<Point> points) {}

    private final StringBuilder svg = new StringBuilder();
    private final Axis across;
    private final Axis up;

    private LineChart(Axis across, Axis up) {
        this.across = across;
        this.up = up;
    }

    static String of(String title, Axis across, String acrossLabel, List<Line> lines) {
        var highest = lines.stream()
                .flatMap(line -> line.points.stream())
                .filter(Point::exists)
                .mapToDouble(Point::y)
                .max();
        if (highest.isEmpty()) {
            return Html.NOT_MEASURED;
        }
        return new LineChart(across, Axis.upTo(highest.getAsDouble() * 1.02)).draw(title, acrossLabel, lines);
    }

    private String draw(String title, String acrossLabel, List<Line> lines) {
        svg.append("<svg viewBox=\"0 0 500 230\" role=\"img\" aria-label=\"" + Text.html(title) + "\">\n");
        for (Axis.Tick tick : up.ticks()) {
            gridLine(LEFT, y(tick.value()), RIGHT, y(tick.value()));
            label(LEFT - 7, y(tick.value()) + 4, "end", tick.label());
        }
        for (Axis.Tick tick : across.ticks()) {
            gridLine(x(tick.value()), TOP, x(tick.value()), BOTTOM);
            label(x(tick.value()), BOTTOM + 17, "middle", tick.label());
        }
        label((LEFT + RIGHT) / 2.0, BOTTOM + 35, "middle", acrossLabel);
        for (int i = 0; i < lines.size(); i++) {
            svg.append("<path class=\"line c" + i + "\" d=\"" + path(lines.get(i).points) + "\"/>\n");
        }
        svg.append("</svg>\n");
        if (lines.size() > 1) {
            svg.append(Html.legend(lines.stream().map(Line::name).toList()));
        }
        return svg.toString();
    }

    /** Each unbroken stretch starts with a stroke of no length, so that a point between two gaps shows as a dot. */
    private String path(List<Point> points) {
        StringBuilder path = new StringBuilder();
        boolean drawing = false;
        for (Point point : points) {
            if (point.exists()) {
                path.append(drawing ? "L" : "M")
                        .append(pair(x(point.x), y(point.y)))
                        .append(drawing ? "" : "h0");
            }
            drawing = point.exists();
        }
        return path.toString();
    }

    private void gridLine(double fromX, double fromY, double toX, double toY) {
        svg.append("<path class=\"grid\" d=\"M" + pair(fromX, fromY) + "L" + pair(toX, toY) + "\"/>");
    }

    private void label(double x, double y, String anchor, String text) {
        svg.append(String.format(
                Locale.ROOT,
                "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
                x,
                y,
                anchor,
                Text.html(text)));
    }

    private double x(double value) {
        return LEFT + (RIGHT - LEFT) * value / across.end();
    }

    private double y(double value) {
        return BOTTOM - (BOTTOM - TOP) * value / up.end();
    }

    private static String pair(double x, double y) {
        return String.format(Locale.ROOT, "%.1f %.1f", x, y);
    }
}
