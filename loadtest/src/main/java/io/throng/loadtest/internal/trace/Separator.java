package io.throng.loadtest.internal.trace;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What separates fields. They are listed from the least ambiguous to the most, and the earlier wins a tie. */
enum Separator {
    SEMICOLON(';'),
    TAB('\t'),
    BAR('|'),
    COMMA(','),

    /** Any run of spaces and tabs, so no field can be empty. */
    BLANKS(' ');

    /** A trailing comment. Its # must stand alone and outside quotes, so that a field such as "gate #2" stays whole. */
    private static final Pattern COMMENT = Pattern.compile("(?<=[^\\s,;|])\\s+# [^\"]*$");

    private final char mark;

    @SuppressWarnings(
            "ImmutableEnumChecker") // A parser is costly to make, and keeps nothing from one line to the next.
    private final ThreadLocal<CsvParser> parser = ThreadLocal.withInitial(() -> new CsvParser(settings()));

    Separator(char mark) {
        this.mark = mark;
    }

    /** The fields, unquoted and stripped, without the empty ones at the end or a comment after them. */
    List<String> split(String line) {
        String row = line.indexOf('#') < 0 ? line : COMMENT.matcher(line).replaceFirst("");
        String[] parsed = parser.get().parseLine(this == BLANKS ? StringUtils.normalizeSpace(row) : row);
        List<String> fields = new ArrayList<>(parsed == null ? List.of() : List.of(parsed));
        while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
            fields.remove(fields.size() - 1);
        }
        return fields;
    }

    private CsvParserSettings settings() {
        var settings = new CsvParserSettings();
        settings.getFormat().setDelimiter(mark);
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        settings.trimQuotedValues(true);
        settings.setMaxCharsPerColumn(-1);
        settings.setReadInputOnSeparateThread(false);
        return settings;
    }
}
