package io.throng.loadtest.internal.bench;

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

/**
 * What has been measured on one JDK, as it is kept between runs.
 *
 * @param sections by name and then by label, each round's value
 */
record Ledger(int jdk, String machine, Map<String, Map<String, List<Double>>> sections) {
    private static final ObjectMapper JSON = new ObjectMapper();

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

    void write(Path folder) throws IOException {
        Files.writeString(
                folder.resolve("jdk-" + jdk + ".json"),
                JSON.writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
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
