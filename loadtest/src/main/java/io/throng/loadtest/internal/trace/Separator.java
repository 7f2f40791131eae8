package io.throng.loadtest.internal.trace;

import java.util.ArrayList;
import java.util.List;

/** What stands between fields. Declared from the surest sign to the weakest, which is how ties are settled. */
enum Separator {
    SEMICOLON(';'),
    TAB('\t'),
    BAR('|'),
    COMMA(','),
    /** Any run of spaces and tabs, so no field can be empty. */
    BLANKS(' ');

    private final char mark;

    Separator(char mark) {
        this.mark = mark;
    }

    /** The fields, unquoted and stripped, without the empty ones at the end or a comment after them. */
    List<String> split(String line) {
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean started = false;
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (quoted) {
                if (c != '"') {
                    field.append(c);
                } else if (line.startsWith("\"", i + 1)) {
                    field.append(c);
                    i++;
                } else {
                    quoted = false;
                }
            } else if (c == mark || (this == BLANKS && c == '\t')) {
                if (started || this != BLANKS) {
                    fields.add(field.toString().strip());
                }
                field.setLength(0);
                started = false;
            } else if (c == '"' && !started) {
                quoted = true;
                started = true;
            } else if (startsComment(line, i) && (started || this == BLANKS)) {
                break;
            } else {
                field.append(c);
                started |= !Character.isWhitespace(c);
            }
        }
        fields.add(field.toString().strip());
        while (!fields.isEmpty() && fields.get(fields.size() - 1).isEmpty()) {
            fields.remove(fields.size() - 1);
        }
        return fields;
    }

    /** Only a mark that stands alone counts, so that a field such as "gate #2" stays whole. */
    private static boolean startsComment(String line, int at) {
        return at > 0 && line.startsWith("# ", at) && Character.isWhitespace(line.charAt(at - 1));
    }
}
