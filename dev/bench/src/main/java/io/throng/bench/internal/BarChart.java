package io.throng.bench.internal;

import io.throng.loadtest.internal.report.Text;
import java.util.Locale;
import java.util.Map;

/** A few labelled bars on a linear scale, the first of which stands out. */
final class BarChart {
    private static final int LABEL_WIDTH = 170;
    private static final int BAR_WIDTH = 400;
    private static final int ROW_HEIGHT = 30;

    private BarChart() {}

    static String svg(String title, Map<String, Double> bars) {
        double longest = bars.values().stream().reduce(Double.MIN_VALUE, Math::max);
        var svg = new StringBuilder(String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="640" height="%d" font-family="sans-serif" font-size="14">
                <rect width="100%%" height="100%%" fill="#fff"/>
                <text x="12" y="24" font-weight="bold">%s</text>
                """, 48 + ROW_HEIGHT * bars.size(), title));
        int top = 40;
        for (Map.Entry<String, Double> bar : bars.entrySet()) {
            long width = Math.max(1, Math.round(BAR_WIDTH * bar.getValue() / longest));
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="12" y="%1$d">%2$s</text>
                    <rect x="%3$d" y="%4$d" width="%5$d" height="20" fill="%6$s"/>
                    <text x="%7$d" y="%1$d">%8$s</text>
                    """,
                    top + 15,
                    bar.getKey(),
                    LABEL_WIDTH,
                    top,
                    width,
                    top == 40 ? "#1f6feb" : "#8c959f",
                    LABEL_WIDTH + width + 6,
                    Text.number(bar.getValue())));
            top += ROW_HEIGHT;
        }
        return svg.append("</svg>\n").toString();
    }
}
