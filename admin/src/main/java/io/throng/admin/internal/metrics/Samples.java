package io.throng.admin.internal.metrics;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.throng.base.internal.counters.Counter;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.link.internal.readings.LinkCounter;
import io.throng.link.internal.readings.Timings;
import io.throng.model.internal.counters.GameCounter;
import io.throng.protocol.internal.counters.ProtocolCounter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The samples of one scrape, gathered into families by name. */
final class Samples {
    private static final List<Double> BOUNDS_SECONDS = Stream.concat(
                    Timings.BOUNDS_MS.stream().map(ms -> ms / 1000.0), Stream.of(Double.POSITIVE_INFINITY))
            .toList();

    private static final List<Counter> COUNTERS = Stream.<Counter[]>of(
                    GameCounter.values(),
                    ProtocolCounter.values(),
                    LinkCounter.values(),
                    EngineCounter.values(),
                    GatewayCounter.values())
            .flatMap(Stream::of)
            .toList();

    private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
    private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();
    private final Map<String, HistogramSnapshot.Builder> histograms = new HashMap<>();

    void gauge(String name, String help, Labels labels, double value) {
        gauges.computeIfAbsent(
                        name, unused -> GaugeSnapshot.builder().name(name).help(help))
                .dataPoint(GaugeDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }

    /** The library adds {@code _total} to the name. */
    void counter(String name, String help, Labels labels, double value) {
        counters.computeIfAbsent(
                        name, unused -> CounterSnapshot.builder().name(name).help(help))
                .dataPoint(CounterDataPointSnapshot.builder()
                        .labels(labels)
                        .value(value)
                        .build());
    }

    void histogram(String name, String help, Labels labels, Timings.Reading timings) {
        histograms
                .computeIfAbsent(
                        name, unused -> HistogramSnapshot.builder().name(name).help(help))
                .dataPoint(HistogramDataPointSnapshot.builder()
                        .labels(labels)
                        .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS_SECONDS, timings.counts()))
                        .sum(timings.sumNs() / 1e9)
                        .build());
    }

    /** Exports counters that are still zero too. Otherwise Prometheus's {@code rate()} would miss the first event. */
    void everyCounter(String name, Labels labels, Map<String, Long> counts) {
        for (Counter counter : COUNTERS) {
            counter(
                    name,
                    "Whatever was refused, dropped or retried, by reason.",
                    labels.add("reason", counter.label()),
                    counts.getOrDefault(counter.label(), 0L).doubleValue());
        }
    }

    MetricSnapshots finish() {
        MetricSnapshots.Builder all = MetricSnapshots.builder();
        gauges.values().forEach(family -> all.metricSnapshot(family.build()));
        counters.values().forEach(family -> all.metricSnapshot(family.build()));
        histograms.values().forEach(family -> all.metricSnapshot(family.build()));
        return all.build();
    }
}
