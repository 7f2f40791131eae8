package io.throng.loadtest.internal.trace;

import io.throng.loadtest.internal.trace.TraceText.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line read as column names.
 *
 * @param unit what a heading such as "x [cm]" or "x/cm" says the positions are in
 */
record Header(Line line, Columns columns, @Nullable String unit) {
    private static final Pattern LABEL = Pattern.compile("^\\s*(?:columns?|fields|format)\\s*[:=]\\s*");
    private static final Pattern BLANK_BEFORE_BRACKET = Pattern.compile(" (?=[(\\[])");
    private static final Pattern UNIT = Pattern.compile("[(\\[/_ ](mm|cm|m|px|ft)[)\\]]?$");
    private static final Pattern DECORATION = Pattern.compile("[(\\[].*|[^\\p{L}\\p{N}]");

    /** Headers are often typed by hand, so the header may use another separator than the rows, if that finds more names. */
    static Header of(Line line, Separator rows) {
        Header best = split(line, rows);
        for (Separator separator : Separator.values()) {
            Header other = split(line, separator);
            if (best.columns.flaw().isPresent() && other.columns.named() > best.columns.named()) {
                best = other;
            }
        }
        return best;
    }

    private static Header split(Line line, Separator separator) {
        String text = (line.isComment() ? line.withoutCommentMark() : line.text()).toLowerCase(Locale.ROOT);
        text = BLANK_BEFORE_BRACKET
                .matcher(LABEL.matcher(text).replaceFirst(""))
                .replaceAll("");
        List<Role> roles = new ArrayList<>();
        String unit = null;
        for (String heading : separator.split(text)) {
            Matcher suffix = UNIT.matcher(heading);
            boolean hasUnit = suffix.find();
            String name = hasUnit ? heading.substring(0, suffix.start()) : heading;
            Role role = Role.ofHeading(DECORATION.matcher(name).replaceAll(""));
            if (hasUnit && role == Role.X) {
                unit = suffix.group(1);
            }
            roles.add(role);
        }
        return new Header(line, new Columns(roles), unit);
    }

    int width() {
        return columns.roles().size();
    }
}
