package io.throng.loadtest.internal.report;

import java.util.List;

/** Rows of figures as text, which the terminal and the page both show. */
record Table(String title, String note, List<String> headings, List<Row> rows) {
    enum Style {
        PLAIN,
        ALARM,
        /** What the rows above it leave of the total. */
        REMAINDER,
        TOTAL
    }

    /** A row may have fewer cells than there are headings. Only the page shows the {@code meaning} of its name. */
    record Row(String name, String meaning, Style style, List<String> cells) {}
}
