package io.throng.loadtest.internal.trace;

import io.throng.loadtest.internal.trace.TraceText.Line;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the rows of one file, and stops at the first bad one. */
final class RowReader {
    private static final String MEND = "correct or remove the row";

    /** Room for a timestamp in nanoseconds, and far from where arithmetic overflows. */
    private static final double LARGEST = 1e19;

    private final Layout layout;
    private final double unitsPerMetre;
    private final Problems problems;
    private final Map<String, String> idsBySpelling = new HashMap<>();
    private boolean idsAreNames;
    private int lineWithPoint;
    private int lineWithComma;

    RowReader(Layout layout, double unitsPerMetre, Problems problems) {
        this.layout = layout;
        this.unitsPerMetre = unitsPerMetre;
        this.problems = problems;
    }

    List<Row> read(List<Line> lines) {
        List<Row> rows = new ArrayList<>();
        for (Line line : lines.subList(layout.firstRow(), lines.size())) {
            if (line.isComment()) {
                continue;
            }
            List<String> fields = layout.split(line);
            if (!repeatsHeader(line, fields)) {
                rows.add(row(line.number(), fields));
            }
        }
        return rows;
    }

    /** Files that were joined end to end have their header more than once. */
    private boolean repeatsHeader(Line line, List<String> fields) {
        return fields.stream().noneMatch(Numbers::isNumber)
                && Header.of(line, layout.separator()).columns().equals(layout.columns());
    }

    private Row row(int line, List<String> fields) {
        checkWidth(line, fields);
        double frame = number(line, fields, Role.FRAME);
        if (layout.assumed() && frame != Math.rint(frame)) {
            throw notWhole(line, fields, Role.FRAME);
        }
        return new Row(
                line,
                frame,
                id(line, fields),
                number(line, fields, Role.X) / unitsPerMetre,
                number(line, fields, Role.Y) / unitsPerMetre,
                layout.columns().indexOf(Role.Z) < 0 ? 0 : number(line, fields, Role.Z) / unitsPerMetre);
    }

    /** With blanks as the separator a missing field would shift the rest, so a row must then have every field. */
    private void checkWidth(int line, List<String> fields) {
        int least = layout.separator() == Separator.BLANKS
                ? layout.width()
                : layout.columns().reach();
        if (fields.size() < least || fields.size() > layout.width()) {
            boolean maybeDecimalCommas = layout.separator() == Separator.COMMA && fields.size() > layout.width();
            throw problems.atLine(
                    line,
                    "expected " + layout.width() + " fields but found " + fields.size(),
                    maybeDecimalCommas ? MEND + ", and put numbers with a decimal comma in quotes" : MEND);
        }
    }

    private String id(int line, List<String> fields) {
        String spelling = field(fields, Role.ID);
        if (idsBySpelling.isEmpty()) {
            idsAreNames = !Numbers.isNumber(spelling) && !spelling.matches("(?i)|nan?|n/a|null|[-+]?inf(inity)?");
        }
        return idsBySpelling.computeIfAbsent(spelling, unused -> {
            if (idsAreNames && !spelling.isEmpty()) {
                return spelling;
            }
            double id = number(line, fields, Role.ID);
            if (id != Math.rint(id)) {
                throw notWhole(line, fields, Role.ID);
            }
            // An id of plain digits is not converted to a double, which would merge long ids.
            return (spelling.matches("\\d+") ? new BigDecimal(spelling) : new BigDecimal(id)).toPlainString();
        });
    }

    private double number(int line, List<String> fields, Role role) {
        String field = field(fields, role);
        double value = Numbers.parse(field);
        if (Double.isNaN(value) || Math.abs(value) > LARGEST) {
            String what = field.isEmpty()
                    ? "empty"
                    : Problems.quote(field) + (Double.isNaN(value) ? ", not a number" : ", which is too large");
            throw problems.atLine(line, role.label() + " is " + what, MEND);
        }
        checkDecimalMark(line, field);
        return value;
    }

    /** Refuses a file that has both decimal marks. One of them may separate thousands, and 1,250 would be read as 1.25. */
    private void checkDecimalMark(int line, String field) {
        int point = field.lastIndexOf('.');
        int comma = field.lastIndexOf(',');
        if (lineWithPoint == 0 && point > comma) {
            lineWithPoint = line;
        }
        if (lineWithComma == 0 && comma > point) {
            lineWithComma = line;
        }
        if (lineWithPoint != 0 && lineWithComma != 0) {
            throw problems.atLine(
                    line,
                    Problems.quote(field) + " is ambiguous, as numbers have a point on line " + lineWithPoint
                            + " and a comma on line " + lineWithComma,
                    "use one decimal mark and no thousands separator");
        }
    }

    private RuntimeException notWhole(int line, List<String> fields, Role role) {
        return problems.atLine(
                line,
                role.label() + " is " + Problems.quote(field(fields, role)) + ", not a whole number",
                "correct the row, or " + Columns.NAME_THEM);
    }

    private String field(List<String> fields, Role role) {
        return fields.get(layout.columns().indexOf(role));
    }
}
