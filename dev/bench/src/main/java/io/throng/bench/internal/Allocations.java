package io.throng.bench.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.report.SavedReport;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * What the servers' own threads allocated during a load test's measured seconds, from a flight recording. Each new
 * allocation buffer is charged to the allocation that needed it, and the buffers are small, so that is a fair sample.
 */
final class Allocations {
    private static final List<String> JDK_CALLS = List.of("javax.crypto.", "sun.nio.ch.");

    private Allocations() {}

    static String jvmFlags(Path out) {
        // Relative, since the flags are split at spaces.
        return "-XX:TLABSize=16k -XX:-ResizeTLAB -Xlog:jfr+startup=off -XX:StartFlightRecording=settings=none,"
                + "+jdk.ObjectAllocationInNewTLAB#enabled=true,+jdk.ObjectAllocationInNewTLAB#stackTrace=true,"
                + "+jdk.ObjectAllocationOutsideTLAB#enabled=true,+jdk.ObjectAllocationOutsideTLAB#stackTrace=true,"
                + "filename=" + Path.of("").toAbsolutePath().relativize(out);
    }

    static JsonNode read(Path out, JsonNode summary) throws IOException {
        long fromMs = Long.MAX_VALUE;
        long toMs = 0;
        for (var interval : SavedReport.readLog(out.resolve("engine-tick.hlog"))) {
            fromMs = Math.min(fromMs, interval.getStartTimeStamp());
            toMs = Math.max(toMs, interval.getEndTimeStamp());
        }
        Map<String, Long> bytes = new TreeMap<>(Map.of("jdk", 0L, "gateway", 0L, "engine", 0L));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(out, "*.jfr")) {
            for (Path file : files) {
                add(file, fromMs, toMs, bytes);
            }
        }
        // On the faster I/O path the JDK's sockets and cipher allocate nothing, but the gateway always does for RPCs.
        if (requireNonNull(bytes.get("gateway")) == 0) {
            throw new IOException("the gateway left no flight recording");
        }
        double ticks = (toMs - fromMs) / 1000.0 * Figure.number(summary, "/tickHz");
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        bytes.forEach((owner, count) -> result.put(owner + "KbPerTick", count / 1000.0 / ticks));
        return result;
    }

    private static void add(Path file, long fromMs, long toMs, Map<String, Long> bytes) throws IOException {
        try (var recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                RecordedEvent event = recording.readEvent();
                long atMs = event.getStartTime().toEpochMilli();
                String owner = atMs >= fromMs && atMs < toMs ? ownerOf(event) : null;
                if (owner != null) {
                    bytes.merge(
                            owner,
                            event.getLong(event.hasField("tlabSize") ? "tlabSize" : "allocationSize"),
                            Long::sum);
                }
            }
        }
    }

    /** Who an allocation is charged to. Null for other threads, and for the engine answering the load test's own queries. */
    private static @Nullable String ownerOf(RecordedEvent event) {
        if (!event.hasField("allocationSize") || event.getThread() == null || event.getStackTrace() == null) {
            return null;
        }
        List<String> callers = event.getStackTrace().getFrames().stream()
                .map(frame -> frame.getMethod().getType().getName())
                .toList();
        boolean isJdks = Stream.concat(
                        callers.stream(),
                        Stream.of(event.getClass("objectClass").getName()))
                .anyMatch(type -> JDK_CALLS.stream().anyMatch(type::startsWith));
        return switch (String.valueOf(event.getThread().getJavaName())) {
            case "gateway" -> isJdks ? "jdk" : "gateway";
            case "world", "input" -> callers.contains(EngineChild.class.getName()) ? null : "engine";
            default -> null;
        };
    }
}
