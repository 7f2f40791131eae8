package io.throng.loadtest.internal.trace;

import io.throng.loadtest.internal.trace.TraceText.Line;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a file is laid out, worked out from its first rows and what stands above them.
 *
 * @param width how many fields a full row has
 * @param firstRow the index, among the lines, at which rows start
 * @param assumed whether nothing named the columns, in which case the data must be checked against the default order
 */
record Layout(Separator separator, Columns columns, int width, int firstRow, boolean assumed) {
    private static final int SAMPLE_LINES = 1000;

    /** A row has at least three numbers: frame, x and y. The id may be a name. */
    private static final int NUMBERS_IN_A_ROW = 3;

    static Layout of(List<Line> lines, TraceOptions options, Problems problems) {
        List<Line> sample = lines.stream()
                .filter(line -> !line.isComment())
                .limit(SAMPLE_LINES)
                .toList();
        Separator separator = separatorOf(sample);
        List<List<String>> rows = rowsOf(sample, separator);
        if (rows.isEmpty()) {
            throw noRows(lines, separator, problems);
        }
        int width = median(rows, List::size);
        int typicalRow = firstTypicalRow(lines, separator, median(rows, Numbers::count));
        Header header = headerAmong(lines.subList(0, typicalRow), separator, width);
        int firstRow = firstRow(lines, separator, header, typicalRow);
        if (header != null) {
            checkUnit(header, options, problems);
        }

        String flag = options.columns();
        if (flag != null) {
            Columns columns = Columns.fromFlag(flag);
            // In a CSV file, a row wider than its header has had its decimal commas split, so trust the header.
            int fullWidth = header != null && separator == Separator.COMMA ? header.width() : width;
            return new Layout(
                    separator, columns, Math.max(fullWidth, columns.roles().size()), firstRow, false);
        }
        if (header != null) {
            header.columns().flaw().ifPresent(flaw -> {
                String cause = "the header " + Problems.quote(header.line().text()) + " " + flaw;
                throw problems.atLine(header.line().number(), cause, Columns.NAME_THEM);
            });
            return new Layout(separator, header.columns(), header.width(), firstRow, false);
        }
        if (width > Columns.DEFAULT.reach()) {
            String cause = "the columns are ambiguous: there are " + width + " and no header names them";
            throw problems.atLine(lines.get(typicalRow).number(), cause, Columns.NAME_THEM);
        }
        return new Layout(separator, Columns.DEFAULT, Columns.DEFAULT.reach(), firstRow, true);
    }

    /** A row's fields. In a file of tabs, a row that was lined up with spaces or further tabs is still read. */
    List<String> split(Line line) {
        List<String> fields = separator.split(line.text());
        if (separator == Separator.TAB && fields.size() != width) {
            List<String> loose = Separator.BLANKS.split(line.text());
            if (loose.size() == width && Numbers.count(loose) == width) {
                return loose;
            }
        }
        return fields;
    }

    /**
     * Picks the separator that turns the most lines into rows. univocity's detector judges by how often each character
     * occurs, so it takes the commas of {@code 0 2 8 4,25} for separators.
     */
    private static Separator separatorOf(List<Line> sample) {
        return Collections.max(
                List.of(Separator.values()),
                Comparator.comparingInt(each -> rowsOf(sample, each).size()));
    }

    private static List<List<String>> rowsOf(List<Line> sample, Separator separator) {
        return sample.stream()
                .map(line -> separator.split(line.text()))
                .filter(fields -> Numbers.count(fields) >= NUMBERS_IN_A_ROW)
                .toList();
    }

    private static int median(List<List<String>> rows, ToIntFunction<List<String>> measure) {
        return rows.stream().mapToInt(measure).sorted().toArray()[rows.size() / 2];
    }

    private static int firstTypicalRow(List<Line> lines, Separator separator, int numbers) {
        int index = 0;
        while (lines.get(index).isComment()
                || Numbers.count(separator.split(lines.get(index).text())) < numbers) {
            index++;
        }
        return index;
    }

    /** The line that names the most columns. A tie goes to a line that is not a comment, and then to the later line. */
    private static @Nullable Header headerAmong(List<Line> preamble, Separator separator, int width) {
        return preamble.stream()
                .map(line -> Header.of(line, separator))
                .filter(header -> couldHead(header, separator, width))
                .max(Comparator.comparingInt(
                                (Header header) -> Math.min(header.columns().named(), 4))
                        .thenComparing(header -> !header.line().isComment())
                        .thenComparingInt(header -> header.line().number()))
                .orElse(null);
    }

    /** Prose can mention x and y too, so a comment must also be as wide as the rows. */
    private static boolean couldHead(Header header, Separator separator, int width) {
        int named = header.columns().named();
        if (header.line().isComment()) {
            return named >= 2 && header.width() == width;
        }
        List<String> fields = separator.split(header.line().text());
        return named >= 3 || (fields.size() == width && Numbers.count(fields) == 0);
    }

    /** A damaged first row must be reported, not passed over as a title. */
    private static int firstRow(List<Line> lines, Separator separator, @Nullable Header header, int typicalRow) {
        boolean titleIsPast = header != null && !header.line().isComment();
        for (int i = header == null ? 0 : lines.indexOf(header.line()) + 1; i < typicalRow; i++) {
            List<String> fields = separator.split(lines.get(i).text());
            int numbers = Numbers.count(fields);
            if (!lines.get(i).isComment()
                    && (titleIsPast ? numbers > 0 : numbers > 1 && 2 * numbers >= fields.size())) {
                return i;
            }
        }
        return typicalRow;
    }

    private static void checkUnit(Header header, TraceOptions options, Problems problems) {
        String unit = header.unit();
        if (unit != null && !unit.equals(options.unit())) {
            throw problems.atLine(
                    header.line().number(),
                    "the header gives positions in " + unit + " but --trace-unit is " + options.unit(),
                    unit.equals("m") || unit.equals("cm") ? "use --trace-unit " + unit : "convert them to m or cm");
        }
    }

    private static RuntimeException noRows(List<Line> lines, Separator separator, Problems problems) {
        String fix =
                "write a row of frame, id, x and y for each sample, separated by spaces, tabs, commas or semicolons";
        return lines.stream()
                .filter(line -> !line.isComment()
                        && Header.of(line, separator).columns().named() < 2)
                .findFirst()
                .map(line -> problems.atLine(
                        line.number(), Problems.quote(line.text()) + " is not a row, and none follows", fix))
                .orElseGet(() -> problems.inFile("there are no rows", fix));
    }
}
