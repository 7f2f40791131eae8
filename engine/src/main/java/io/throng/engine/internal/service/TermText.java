package io.throng.engine.internal.service;

import io.throng.engine.internal.takeover.Arbiter.Term;
import java.io.IOException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A term as an arbiter stores it. Every such line is equally long, so that one write to a file replaces the whole of the last. */
final class TermText {
    private static final Pattern PARTS = Pattern.compile("term ([01]\\d{9}) engine (\\p{XDigit}{16})\n");

    private TermText() {}

    static String of(Term term) {
        return String.format(Locale.ROOT, "term %010d engine %016x\n", term.number(), term.engineId());
    }

    static Term parse(String text) throws IOException {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            throw new IOException("what it has for this world is not a term");
        }
        return new Term(Integer.parseInt(parts.group(1)), Long.parseUnsignedLong(parts.group(2), 16));
    }
}
