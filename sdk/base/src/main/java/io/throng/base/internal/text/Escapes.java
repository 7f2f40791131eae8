package io.throng.base.internal.text;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a player's text safe for a log or a terminal, where it could otherwise start a line or move the cursor. */
public final class Escapes {
    /** Control characters, line separators, and the marks that reverse the direction of text. */
    private static final String UNSAFE = "\\p{Cc}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}";

    private static final Pattern IN_LINE = Pattern.compile("[" + UNSAFE + "]");
    private static final Pattern IN_LINES = Pattern.compile("[" + UNSAFE + "&&[^\\n\\t]]");

    private Escapes() {}

    /** The text as one line. Each unsafe character becomes its Unicode escape, as in Java. */
    public static String line(Object text) {
        return escape(IN_LINE, String.valueOf(text));
    }

    /** As {@link #line}, but line feeds and tabs stay. */
    public static String lines(String text) {
        return escape(IN_LINES, text);
    }

    /** A copy for a logger, with the same stack traces. Its message is one line, and so is that of each cause. */
    public static Throwable trace(Throwable thrown) {
        return copy(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static Throwable copy(Throwable thrown, Set<Throwable> seen) {
        seen.add(thrown);
        Throwable cause = thrown.getCause();
        var copy = new Copy(line(thrown), cause == null || seen.contains(cause) ? null : copy(cause, seen));
        copy.setStackTrace(thrown.getStackTrace());
        for (Throwable suppressed : thrown.getSuppressed()) {
            if (!seen.contains(suppressed)) {
                copy.addSuppressed(copy(suppressed, seen));
            }
        }
        return copy;
    }

    private static String escape(Pattern unsafe, String text) {
        return unsafe.matcher(text)
                .replaceAll(
                        found -> String.format("\\\\u%04X", (int) found.group().charAt(0)));
    }

    @SuppressWarnings("OverrideThrowableToString") // A trace is to show the original's class, and not this one.
    private static final class Copy extends Exception {
        private static final long serialVersionUID = 1L;

        Copy(String text, @Nullable Throwable cause) {
            super(text, cause);
        }

        @Override
        public String toString() {
            return String.valueOf(getMessage());
        }
    }
}
