package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Map;

/** The page's building blocks. Arguments named {@code markup} are inserted as they are; all others are escaped. */
final class Html {
    static final String NOT_MEASURED = "<p class=\"none\">Not measured</p>\n";

    private Html() {}

    static String element(String tag, String text) {
        return "<" + tag + ">" + Text.html(text) + "</" + tag + ">";
    }

    static String section(String title, String markup) {
        return "<section>" + element("h2", title) + "\n<div class=\"cards\">\n" + markup + "</div></section>\n";
    }

    static String card(String title, String note, String markup) {
        return "<div class=\"card\">" + element("h3", title) + element("small", note) + "\n" + markup + "</div>\n";
    }

    static String legend(List<String> names) {
        StringBuilder legend = new StringBuilder("<ul class=\"legend\">");
        for (int i = 0; i < names.size(); i++) {
            legend.append("<li><i class=\"c" + i + "\"></i>" + Text.html(names.get(i)) + "</li>");
        }
        return legend.append("</ul>\n").toString();
    }

    /** The first row has the headings. Its first cell is left blank, since the card shows it as a title. */
    static String grid(List<List<String>> rows) {
        if (rows.size() == 1) {
            return table("", Map.of());
        }
        StringBuilder grid = new StringBuilder("<table class=\"counters costs\">\n");
        for (int i = 0; i < rows.size(); i++) {
            grid.append("<tr>").append(element("th", i == 0 ? "" : rows.get(i).get(0)));
            rows.get(i).stream().skip(1).forEach(cell -> grid.append(element("td", cell)));
            grid.append("</tr>\n");
        }
        return grid.append("</table>\n").toString();
    }

    static String table(String cssClass, Map<String, String> rows) {
        if (rows.isEmpty()) {
            return "<p class=\"none\">None</p>\n";
        }
        StringBuilder table = new StringBuilder("<table class=\"" + Text.html(cssClass) + "\">\n");
        rows.forEach((name, value) -> table.append("<tr>" + element("th", name) + element("td", value) + "</tr>\n"));
        return table.append("</table>\n").toString();
    }
}
