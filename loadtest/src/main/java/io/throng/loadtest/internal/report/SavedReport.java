package io.throng.loadtest.internal.report;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogReader;

/** Reads back what {@link Report} wrote. The time series is only in the page, so it is left out. */
public final class SavedReport {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private static final TypeReference<Map<String, Long>> COUNTERS = new TypeReference<>() {};

    private SavedReport() {}

    static Results read(Path dir) {
        try {
            if (!(JSON.readTree(dir.resolve("summary.json").toFile()) instanceof ObjectNode summary)
                    || !summary.has("passed")) {
                throw new IOException("its summary.json is not a load test's");
            }
            SummaryJson.OPTIONAL_CPU.forEach(
                    key -> summary.withObjectProperty("cpuUsPerClientSecond").putIfAbsent(key, NullNode.getInstance()));
            // A report that was saved before these were measured lacks them.
            summary.putIfAbsent("sentHz", JSON.valueToTree(Figures.UpdateHz.NOT_MEASURED));
            summary.putIfAbsent("packetsOnTime", NullNode.getInstance());
            summary.putIfAbsent("measuredSeconds", NullNode.getInstance());
            if (summary.get("held") instanceof ObjectNode held) {
                held.putIfAbsent("background", NullNode.getInstance());
            }
            // A merge leaves these figures out, and the count of actors may be null.
            summary.remove("engineChange");
            ObjectNode counts = summary.deepCopy().retain("mismatches", "rpc", "clientRpc", "targets");
            restoreNaN(summary);
            summary.setAll(counts);
            Figures figures = JSON.treeToValue(summary, Figures.class);
            if (Stream.of(
                            figures.held(),
                            figures.bots(),
                            figures.updateHz(),
                            figures.wireKbps(),
                            figures.kbpsByLevel(),
                            figures.rssMb(),
                            figures.gatewayMemoryMb())
                    .anyMatch(Objects::isNull)) {
                throw new IOException("its summary.json lacks some figures");
            }
            Map<Timing, List<Histogram>> intervals = new EnumMap<>(Timing.class);
            for (Timing timing : Timing.values()) {
                // A report that was saved before the shown latency was measured has no log of it.
                if (timing != Timing.SHOWN || summary.path("latencyMs").has("shown")) {
                    intervals.put(timing, readLog(dir.resolve(timing.fileStem + ".hlog")));
                }
            }
            return new Results(
                    JSON.treeToValue(summary.required("run"), new TypeReference<LinkedHashMap<String, Object>>() {}),
                    figures,
                    intervals,
                    List.of(),
                    JSON.treeToValue(summary.required("counters"), COUNTERS),
                    summary.has("wholeRunCounters")
                            ? JSON.treeToValue(summary.get("wholeRunCounters"), COUNTERS)
                            : null,
                    JSON.treeToValue(summary.required("failures"), new TypeReference<List<String>>() {}));
        } catch (IOException | RuntimeException e) {
            throw new SetupException(
                    Text.printable(dir + " does not hold a whole report ("
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                            + "); name a load test's --out folder"),
                    e);
        }
    }

    private static void restoreNaN(JsonNode object) {
        for (var property : object.properties()) {
            if (property.getValue().isNull()) {
                property.setValue(DoubleNode.valueOf(Double.NaN));
            } else {
                restoreNaN(property.getValue());
            }
        }
    }

    public static List<Histogram> readLog(Path file) throws IOException {
        List<Histogram> intervals = new ArrayList<>();
        try (InputStream in = Files.newInputStream(file);
                var log = new HistogramLogReader(in)) {
            for (var next = log.nextIntervalHistogram(); next != null; next = log.nextIntervalHistogram()) {
                intervals.add((Histogram) next);
            }
        }
        return intervals;
    }
}
