package io.throng.loadtest.internal.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** {@code summary.json}. Scripts read its keys, most of which are the component names of {@link Figures}. */
final class SummaryJson {
    /** The keys of {@code cpuUsPerClientSecond} that only some runs have. */
    static final List<String> OPTIONAL_CPU = List.of("standby", "bareIo");

    private static final ObjectMapper JSON = new ObjectMapper();

    private SummaryJson() {}

    static String of(Results results) throws JsonProcessingException {
        ObjectNode measured = JSON.valueToTree(results.figures());
        ObjectNode cpu = measured.withObjectProperty("cpuUsPerClientSecond");
        cpu.remove(OPTIONAL_CPU.stream()
                .filter(key -> !Double.isFinite(cpu.get(key).doubleValue()))
                .toList());
        measured.remove(Stream.of(
                        "deploymentTicks",
                        "link",
                        "native",
                        "bandwidth",
                        "replay",
                        "concert",
                        "battle",
                        "failover",
                        "engineChange",
                        "standby",
                        "recording")
                .filter(key -> measured.get(key).isNull())
                .toList());
        ObjectNode latency = measured.putObject("latencyMs");
        latency.set("foreground", percentiles(results, Timing.FOREGROUND));
        latency.set("shown", percentiles(results, Timing.SHOWN));
        latency.set("rpc", percentiles(results, Timing.RPC));
        measured.set("engineTickMs", percentiles(results, Timing.ENGINE_TICK));
        measured.set("joinSeconds", percentiles(results, Timing.JOIN));
        tidy(measured, value -> Math.rint(value * 1e4) / 1e4);

        ObjectNode run = JSON.valueToTree(results.run());
        tidy(run, DoubleUnaryOperator.identity());

        ObjectNode summary = JSON.createObjectNode().put("passed", results.passed());
        summary.set("failures", JSON.valueToTree(results.failures()));
        summary.set("notChecked", JSON.valueToTree(results.notChecked()));
        Speed speed = Speed.of(results.figures());
        summary.putObject("speed")
                .put("verdict", speed.verdict().key())
                .set("reasons", JSON.valueToTree(speed.reasons()));
        summary.setAll(measured);
        summary.set("run", run);
        summary.set("counters", JSON.valueToTree(new TreeMap<>(results.counters())));
        if (results.wholeRunCounters() != null) {
            summary.set("wholeRunCounters", JSON.valueToTree(new TreeMap<>(results.wholeRunCounters())));
        }
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(summary) + "\n";
    }

    private static ObjectNode percentiles(Results results, Timing timing) {
        Distribution distribution = Distribution.of(results, timing);
        return JSON.createObjectNode()
                .put("p50", distribution.at(50))
                .put("p99", distribution.at(99))
                .put("p999", distribution.at(99.9))
                .put("max", distribution.at(100));
    }

    /** Rounds every fraction, and writes null for NaN and infinity, which JSON lacks. */
    private static void tidy(JsonNode object, DoubleUnaryOperator rounding) {
        for (var property : object.properties()) {
            JsonNode value = property.getValue();
            if (value.isObject()) {
                tidy(value, rounding);
            } else if (value.isArray()) {
                value.forEach(element -> tidy(element, rounding));
            } else if (value.isDouble()) {
                double rounded = rounding.applyAsDouble(value.doubleValue());
                property.setValue(Double.isFinite(rounded) ? DoubleNode.valueOf(rounded) : NullNode.getInstance());
            }
        }
    }
}
