package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The page's building blocks. Arguments named {@code markup} are inserted as they are; all others are escaped. */
final class Html {
    static final String NOT_MEASURED = "<p class=\"none\">Not measured</p>\n";
    private static final String NONE = "<p class=\"none\">None</p>\n";

    private Html() {}

    static String element(String tag, String text) {
        return "<" + tag + ">" + Text.html(text) + "</" + tag + ">";
    }

    static String section(String title, String markup) {
        return "<section id=\"" + title.toLowerCase(Locale.ROOT).replace(' ', '-') + "\">" + element("h2", title)
                + "\n<div class=\"cards\">\n" + markup + "</div></section>\n";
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

    /** Each cell carries its heading, which a narrow screen shows in place of the row of headings. */
    static String card(Table table) {
        if (table.rows().isEmpty()) {
            return card(table.title(), table.note(), NONE);
        }
        StringBuilder grid = new StringBuilder("<table class=\"figures\">\n<thead><tr><td></td>");
        table.headings().forEach(heading -> grid.append(element("th", heading)));
        grid.append("</tr></thead>\n");
        for (Table.Row row : table.rows()) {
            grid.append("<tr class=\"" + row.style().name().toLowerCase(Locale.ROOT) + "\"><th>")
                    .append(Text.html(row.name()))
                    .append(row.meaning().isEmpty() ? "" : element("small", row.meaning()))
                    .append("</th>");
            for (int i = 0; i < row.cells().size(); i++) {
                grid.append("<td data-heading=\"" + Text.html(table.headings().get(i)) + "\">"
                        + Text.html(row.cells().get(i)) + "</td>");
            }
            grid.append("</tr>\n");
        }
        return card(table.title(), table.note(), grid + "</table>\n");
    }

    static String facts(Map<String, String> rows) {
        if (rows.isEmpty()) {
            return NONE;
        }
        StringBuilder table = new StringBuilder("<table class=\"facts\">\n");
        rows.forEach((name, value) -> table.append("<tr>" + element("th", name) + element("td", value) + "</tr>\n"));
        return table.append("</table>\n").toString();
    }
}
