package io.throng.loadtest.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the report's terms and counters mean. Each line of the two resources is a name, a colon and a meaning. */
final class Glossary {
    /** In the order to show them. */
    static final Map<String, String> TERMS = read("terms.txt");

    private static final Map<String, String> COUNTERS = read("counters.txt");

    private Glossary() {}

    /** Takes a name such as {@code gateway.pages-resent}. The answer is empty for a counter that this release does not have. */
    static String ofCounter(String name) {
        return COUNTERS.getOrDefault(name.substring(name.indexOf('.') + 1), "");
    }

    private static Map<String, String> read(String resource) {
        Map<String, String> meanings = new LinkedHashMap<>();
        try (InputStream in = requireNonNull(Glossary.class.getResourceAsStream(resource))) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split(": ", 2))
                    .forEach(parts -> meanings.put(parts[0], parts[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return meanings;
    }
}
