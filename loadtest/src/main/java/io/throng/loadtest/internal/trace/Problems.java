package io.throng.loadtest.internal.trace;

import io.throng.base.internal.text.SetupException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Builds the error messages for one trace file. Each is one line that is safe to print. */
record Problems(Path file) {
    private static final int QUOTE_LIMIT = 60;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

    SetupException inFile(String cause, String fix) {
        return new SetupException(printable(file + ": " + cause + "; " + fix));
    }

    SetupException atLine(int line, String cause, String fix) {
        return new SetupException(printable(file + " line " + line + ": " + cause + "; " + fix));
    }

    static String quote(String text) {
        String shown = text.length() > QUOTE_LIMIT ? text.substring(0, QUOTE_LIMIT) + "..." : text;
        return '"' + printable(shown.replace('\t', ' ')) + '"';
    }

    private static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(match -> String.format("<U+%04X>", match.group().codePointAt(0)));
    }
}
