package io.throng.bench.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What has been measured on one JDK, as it is kept between runs.
 *
 * @param build the {@link Build#fingerprint} of the code that was measured
 * @param older the sections that were measured on an earlier build, and kept on request
 * @param sections by name and then by label, each round's value
 */
record Ledger(
        int jdk,
        String machine,
        String build,
        SortedSet<String> older,
        Map<String, Map<String, List<Double>>> sections) {
    private static final ObjectMapper JSON = new ObjectMapper();

    Ledger(int jdk, String machine, String build) {
        this(jdk, machine, build, new TreeSet<>(), new TreeMap<>());
    }

    /** In order of their JDKs. */
    static List<Ledger> readAll(Path folder) throws IOException {
        List<Ledger> all = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "jdk-*.json")) {
            for (Path file : files) {
                all.add(JSON.readValue(file.toFile(), Ledger.class));
            }
        }
        all.sort(Comparator.comparingInt(Ledger::jdk));
        return all;
    }

    /** A ledger with no figures has no file. */
    void write(Path folder) throws IOException {
        Path file = folder.resolve("jdk-" + jdk + ".json");
        if (sections.isEmpty()) {
            Files.deleteIfExists(file);
        } else {
            Files.writeString(file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
        }
    }

    /** This ledger as it stands for the build {@code current}. Figures of other builds are dropped, or marked as older. */
    Ledger asOf(String current, boolean keepsOlder) {
        var next = new Ledger(jdk, machine, current);
        sections.forEach((name, figures) -> {
            boolean isOlder = older.contains(name) || !build.equals(current);
            if (keepsOlder || !isOlder) {
                next.sections.put(name, figures);
            }
            if (keepsOlder && isOlder) {
                next.older.add(name);
            }
        });
        return next;
    }

    /** Forgets a section's earlier rounds, unless {@code addsToThem} and they are of this build. */
    void begin(Section section, boolean addsToThem) {
        if (older.remove(section.name()) || !addsToThem) {
            sections.remove(section.name());
        }
    }

    void add(Section section, Figure figure, double value) {
        sections.computeIfAbsent(section.name(), unused -> new LinkedHashMap<>())
                .computeIfAbsent(figure.label(), unused -> new ArrayList<>())
                .add(
                        Double.isFinite(value)
                                ? BigDecimal.valueOf(value)
                                        .round(new MathContext(7))
                                        .doubleValue()
                                : Double.NaN);
    }

    Samples samples(Section section, Figure figure) {
        return new Samples(sections.getOrDefault(section.name(), Map.of()).getOrDefault(figure.label(), List.of()));
    }
}
