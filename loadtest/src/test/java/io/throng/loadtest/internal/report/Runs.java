package io.throng.loadtest.internal.report;

import static java.lang.Double.NaN;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Made-up results. */
final class Runs {
    private static final long START_MS = 1_700_000_000_000L;
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Runs() {}

    static Results measured(String... failures) {
        return measured(0, failures);
    }

    /** The same figures, from a run whose bots joined at another time. */
    static Results measured(int joinSecond, String... failures) {
        var figures = new Figures(
                10_000,
                9_999,
                new Figures.Held(50, 400.5, 9548.5),
                0.99987,
                new Figures.Bots(1000, 20, 10, 1, 0, 0),
                29.987654,
                new Figures.UpdateHz(30, 10, 1),
                new Figures.UpdateHz(30, 10, 1),
                1,
                new Figures.Targets(30, new Figures.UpdateHz(30, 10, 1), 50, 500, 500, false),
                20,
                null,
                new Figures.WireKbps(400, 450.5),
                new Figures.KbpsByLevel(100, 120, 140, 4, 36),
                60,
                new Figures.Link(19_000),
                new Figures.Cpu(500, 80, NaN, 700, 200),
                new Figures.Native(0.75),
                new Figures.Rss(210, 340),
                new Figures.Memory(90, 91),
                2L,
                new Figures.Rpc(20_000, 3, 4),
                new Figures.Rpc(19_000, 5, 6),
                Bandwidth.of(
                        List.of(
                                new Bandwidth.OfProperty("Car", "fuel", 1, 1, 0, 0),
                                new Bandwidth.OfProperty("<b>Cow", "movement", 6, 1, 2, 3)),
                        List.of(new Bandwidth.OfRpc("Car", "honk", 2.000001, 10, 0.5, 1)),
                        400),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        return new Results(
                Map.of("trace", "<script>\"&.txt", "loss", 0.00001, "baseline", true),
                figures,
                Map.of(
                        Timing.FOREGROUND, List.of(interval(0, 1, 500), interval(1, 501, 1999)),
                        Timing.SHOWN, List.of(interval(0, 1800, 1800)),
                        Timing.RPC, List.of(interval(0, 2000, 2000)),
                        Timing.ENGINE_TICK, List.of(interval(0, 1500, 1500)),
                        Timing.JOIN, List.of(interval(joinSecond, 2000, 2000))),
                List.of(sample(1, 30), sample(2, NaN), sample(3, 20), sample(4, 10)),
                Map.of("gateway.datagrams-malformed", 1234L),
                Map.of("gateway.datagrams-malformed", 1234L, "gateway.foreground-turns-skipped", 5678L),
                List.of(failures));
    }

    static Results unmeasured() {
        var figures = new Figures(
                10,
                0,
                new Figures.Held(NaN, NaN, NaN),
                NaN,
                new Figures.Bots(5, 0, 0, 0, 0, 0),
                NaN,
                new Figures.UpdateHz(NaN, NaN, NaN),
                Figures.UpdateHz.NOT_MEASURED,
                NaN,
                null,
                NaN,
                null,
                new Figures.WireKbps(NaN, NaN),
                new Figures.KbpsByLevel(NaN, NaN, NaN, NaN, NaN),
                Double.POSITIVE_INFINITY,
                null,
                new Figures.Cpu(NaN, NaN, NaN, NaN, NaN),
                null,
                new Figures.Rss(NaN, NaN),
                new Figures.Memory(NaN, NaN),
                0L,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null);
        return new Results(
                Map.of(),
                figures,
                Map.of(Timing.RPC, List.of(interval(0, 1, 0))),
                List.of(),
                Map.of(),
                Map.of(),
                List.of());
    }

    /** {@link #measured}, with the figures that this JSON has in place of its own. */
    static Results with(String changes) throws IOException {
        return with(
                JSON.readerForUpdating(JSON.valueToTree(measured().figures())).<JsonNode>readValue(changes));
    }

    static Results with(Bandwidth bandwidth) throws IOException {
        return with(JSON.<ObjectNode>valueToTree(measured().figures())
                .<JsonNode>set("bandwidth", JSON.valueToTree(bandwidth)));
    }

    private static Results with(JsonNode figures) throws IOException {
        Results usual = measured();
        return new Results(
                Map.of("game", "mine.jar"),
                JSON.treeToValue(figures, Figures.class),
                usual.intervals(),
                usual.samples(),
                usual.counters(),
                usual.wholeRunCounters(),
                List.of());
    }

    /** The same results, from a measurement of one second that began this much later by its machine's clock. */
    static Results later(int seconds, Results results) {
        return new Results(
                results.run(),
                results.figures(),
                Map.of(Timing.RPC, List.of(interval(seconds, 1, 1))),
                List.of(),
                Map.of(),
                Map.of(),
                List.of());
    }

    private static Sample sample(int second, double tickHz) {
        return new Sample(second, tickHz, 400, 12.5, 40, 0.5, 0.08, NaN, 0.7);
    }

    /** One second that holds each value of the range once. */
    private static Histogram interval(int second, int fromMicros, int toMicros) {
        Histogram histogram = new Histogram(3);
        for (int micros = fromMicros; micros <= toMicros; micros++) {
            histogram.recordValue(micros);
        }
        histogram.setStartTimeStamp(START_MS + 1000L * second);
        histogram.setEndTimeStamp(START_MS + 1000L * (second + 1));
        return histogram;
    }
}
