package io.throng.loadtest.internal.trace;

import com.ibm.icu.text.CharsetDetector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.agrona.collections.IntArrayList;
import org.apache.commons.lang3.StringUtils;

/** Turns a file's bytes into numbered lines, whatever its encoding and line ends. */
final class TraceText {
    private static final int LIMIT_MB = 128;
    private static final int MOST_LINES_IN_A_FIELD = 20;
    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");
    private static final Pattern OPEN_QUOTE = Pattern.compile("(?:^|[,;\\t])\"(?:[^\"]|\"\")*+$");
    private static final Pattern CLOSING_QUOTE = Pattern.compile("(?:[^\"]|\"\")*+\"(?:[,;\\t]|$)");

    /** A spreadsheet's error values start with # too, but they make a bad row, not a comment. */
    private static final Pattern COMMENT_MARK =
            Pattern.compile("^\"?\\s*(?!#N/A|#NAME\\?|#(?:DIV/0|NULL|NUM|REF|VALUE)!)(?:#+|%+|//+|```)\\s*");

    /** Spreadsheets save an empty row as bare separators, and people underline headers. */
    private static final Pattern EMPTY = Pattern.compile("[\\s,;|\"=+\\x1a-]*");

    /** A line with something on it. {@code number} counts from 1, as an editor does. */
    record Line(int number, String text) {
        boolean isComment() {
            return COMMENT_MARK.matcher(text.stripLeading()).lookingAt();
        }

        String withoutCommentMark() {
            return COMMENT_MARK.matcher(text.stripLeading()).replaceFirst(text.startsWith("\"") ? "\"" : "");
        }
    }

    private TraceText() {}

    static List<Line> read(Path file, Problems problems) {
        String text = new CharsetDetector().getString(bytesOf(file, problems), null);
        if (text == null || text.indexOf('\0') >= 0) {
            throw problems.inFile("this is not a text file", "unpack it, or export it as CSV");
        }
        // A blank from a web page may be a no-break space, and files that were joined keep each one's byte order mark.
        List<Line> lines = numbered(split(StringUtils.replaceEach(
                text, new String[] {"\u00A0", "\uFEFF", "\r\r\n"}, new String[] {" ", "", "\n"})));
        if (lines.isEmpty()) {
            throw problems.inFile("the file is empty", "give --trace a file with rows of frame, id, x and y");
        }
        return lines;
    }

    private static List<String> split(String text) {
        int[] ends = LINE_END.matcher(text).results().mapToInt(MatchResult::end).toArray();
        return view(
                ends.length + 1,
                line -> text.substring(line == 0 ? 0 : ends[line - 1], line == ends.length ? text.length() : ends[line])
                        .lines()
                        .findFirst()
                        .orElse(""));
    }

    private static List<Line> numbered(List<String> source) {
        var firsts = new IntArrayList();
        for (int first = 0; first < source.size(); first = lastLineOfRow(source, first) + 1) {
            if (!EMPTY.matcher(rowAt(source, first).text).matches()) {
                firsts.addInt(first);
            }
        }
        return view(firsts.size(), index -> rowAt(source, firsts.getInt(index)));
    }

    private static Line rowAt(List<String> source, int first) {
        return new Line(first + 1, String.join(" ", source.subList(first, lastLineOfRow(source, first) + 1)));
    }

    /** A list that makes each element as it is asked for. Kept as objects, a file's lines would take several times its size. */
    private static <T> List<T> view(int size, IntFunction<T> element) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return element.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }

    /** A quoted field may hold line breaks. A quote that is not closed soon is a stray one, and swallows no rows. */
    private static int lastLineOfRow(List<String> source, int first) {
        String row = source.get(first);
        int last = first;
        for (int next = first + 1; next < Math.min(source.size(), first + MOST_LINES_IN_A_FIELD); next++) {
            if (!endsInsideQuotes(row)) {
                break;
            }
            row = String.join(" ", source.subList(first, next + 1));
            if (CLOSING_QUOTE.matcher(source.get(next)).lookingAt()) {
                last = next;
            }
        }
        return endsInsideQuotes(row) ? first : last;
    }

    private static boolean endsInsideQuotes(String row) {
        return row.indexOf('"') >= 0
                && row.chars().filter(c -> c == '"').count() % 2 == 1
                && OPEN_QUOTE.matcher(row).find()
                && !COMMENT_MARK.matcher(row).lookingAt();
    }

    private static byte[] bytesOf(Path file, Problems problems) {
        if (!Files.exists(file)) {
            throw problems.inFile("no such file", "check the path given to --trace");
        }
        // A pipe would be drained by the first of the processes that read the trace.
        if (!Files.isRegularFile(file)) {
            throw problems.inFile("this is not a regular file", "give --trace a text file, not a folder or a pipe");
        }
        try {
            if (Files.size(file) > (long) LIMIT_MB << 20) {
                throw problems.inFile("the file is over " + LIMIT_MB + " MB", "keep fewer frames or people");
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw problems.inFile("cannot be read (" + e + ")", "check its permissions");
        }
    }
}
