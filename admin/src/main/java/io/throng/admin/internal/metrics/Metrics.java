package io.throng.admin.internal.metrics;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.throng.engine.internal.operations.GameMetric;
import io.throng.engine.internal.operations.GameMetrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** A process's metrics in Prometheus's text format. Any thread. */
public final class Metrics {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Counter refusals = Counter.builder()
            .name("throng_admin_refusals_total")
            .help("Requests to the admin port that were refused, by HTTP status.")
            .labelNames("status")
            .withoutExemplars()
            .register(registry);

    private final Supplier<Readings> readings;

    public Metrics(Supplier<Readings> readings) {
        this.readings = readings;
        MultiCollector own = () -> Families.of(readings.get());
        registry.register(own);
        // The JVM's thread metrics are left out, because their search for deadlocks stops every thread.
        JvmMemoryMetrics.builder().register(registry);
        JvmBufferPoolMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    /** Adds a game's metrics, including those that it declares later. They go when the engine is replaced, since they no longer change. */
    public void add(GameMetrics game) {
        MultiCollector collector = () -> readings.get().isEngineReplaced() ? MetricSnapshots.of() : samplesOf(game);
        registry.register(collector);
    }

    public void onRefusal(int status) {
        refusals.labelValues(Integer.toString(status)).inc();
    }

    public byte[] scrape() {
        var out = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(out, registry.scrape());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    private static MetricSnapshots samplesOf(GameMetrics game) {
        var samples = new Samples();
        for (GameMetric metric : game.all()) {
            metric.read().forEach((labelValues, value) -> {
                Labels labels = Labels.of(metric.labels, labelValues);
                if (metric.isCounter) {
                    samples.counter(metric.name, metric.help, labels, value);
                } else {
                    samples.gauge(metric.name, metric.help, labels, value);
                }
            });
        }
        return samples.finish();
    }
}
