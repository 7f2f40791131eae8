package io.throng.loadtest.internal.trace;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with a decimal point or comma. Stricter than the JDK, which takes "1f", "0x1p3" and "NaN". */
final class Numbers {
    private static final Pattern PLAIN =
            Pattern.compile("[-+\\u2212]?(?:\\d++(?:[.,]\\d++|\\.)?|[.,]\\d++)(?:[eE][-+]?\\d++)?");

    /** A number with thousands separators, such as 1,202.5. Without the decimal mark, 1,202 would be ambiguous. */
    private static final Pattern GROUPED =
            Pattern.compile("[-+\\u2212]?\\d{1,3}([.,' \\u202F])\\d{3}(?:\\1\\d{3})*+(?!\\1)[.,]\\d++");

    private Numbers() {}

    static boolean isNumber(String field) {
        return PLAIN.matcher(field).matches() || GROUPED.matcher(field).matches();
    }

    /** NaN if the field is not a number. */
    static double parse(String field) {
        if (!PLAIN.matcher(field).matches()) {
            Matcher grouped = GROUPED.matcher(field);
            return grouped.matches() ? parse(field.replace(grouped.group(1), "")) : Double.NaN;
        }
        // Adding zero turns -0.0 into 0.0, so that the two sort as one frame.
        return Double.parseDouble(field.replace(',', '.').replace('\u2212', '-')) + 0.0;
    }

    static int count(List<String> fields) {
        return (int) fields.stream().filter(Numbers::isNumber).count();
    }
}
