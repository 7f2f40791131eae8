package io.throng.engine.internal.operations;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.text.Escapes;
import io.throng.model.CounterMetric;
import io.throng.model.GaugeMetric;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;

/** A game's metrics. The world's thread declares them, and any thread may read them. */
public final class GameMetrics {
    public static final int MAX_METRICS = 256;

    private static final String PREFIX = "game_";
    private static final int MAX_LABELS = 8;
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,99}");

    /** Prometheus takes a name with one of these endings for a part of another metric. */
    private static final Pattern RESERVED = Pattern.compile(".*_(total|created|bucket|info)");

    private final Map<String, GameMetric> byName = new ConcurrentSkipListMap<>();

    public CounterMetric counter(String name, String help, String... labels) {
        return new Counter(declare(withoutTotal(name), help, true, List.of(labels)));
    }

    public GaugeMetric gauge(String name, String help, String... labels) {
        return new Gauge(declare(name, help, false, List.of(labels)));
    }

    public List<GameMetric> all() {
        return List.copyOf(byName.values());
    }

    /** Finds a metric by the name that the game declared it with, or throws. */
    public GameMetric get(String name) {
        GameMetric found = byName.get(withoutTotal(name));
        if (found == null) {
            throw new IllegalArgumentException("the game has no metric '" + name + "'; it has " + byName.keySet());
        }
        return found;
    }

    private GameMetric declare(String name, String help, boolean isCounter, List<String> labels) {
        requireNonNull(help, "help");
        GameMetric known = byName.get(name);
        if (known != null) {
            if (known.isCounter != isCounter || !known.labels.equals(labels)) {
                throw new IllegalArgumentException("the metric " + name + " is already a "
                        + (known.isCounter ? "counter" : "gauge") + " with the labels " + known.labels
                        + "; choose another name");
            }
            return known;
        }
        checkName("metric", name);
        labels.forEach(label -> checkName("label", label));
        if (RESERVED.matcher(PREFIX + name).matches()) {
            throw new IllegalArgumentException("the metric " + name
                    + " ends in total, created, bucket or info, which Prometheus reserves; choose another name");
        }
        if (labels.size() > MAX_LABELS || Set.copyOf(labels).size() < labels.size()) {
            throw new IllegalArgumentException("the metric " + name + " has the labels " + labels + "; use up to "
                    + MAX_LABELS + " different ones");
        }
        if (byName.size() == MAX_METRICS) {
            throw new IllegalStateException(
                    "the game already has " + MAX_METRICS + " metrics; use labels instead of more names");
        }
        var metric = new GameMetric(PREFIX + name, help, isCounter, labels);
        byName.put(name, metric);
        return metric;
    }

    private static void checkName(String kind, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + Escapes.line(name) + "' cannot name a " + kind
                    + "; use up to 100 of a-z, 0-9 and _, starting with a letter");
        }
    }

    private static String withoutTotal(String name) {
        return name.endsWith("_total") ? name.substring(0, name.length() - "_total".length()) : name;
    }

    private record Counter(GameMetric metric) implements CounterMetric {
        @Override
        public void increment(String... labelValues) {
            metric.add(1, labelValues);
        }

        @Override
        public void add(double amount, String... labelValues) {
            if (amount < 0 || !Double.isFinite(amount)) {
                throw new IllegalArgumentException(
                        "the counter " + metric.name + " cannot rise by " + amount + "; add 0 or more, or use a gauge");
            }
            metric.add(amount, labelValues);
        }
    }

    private record Gauge(GameMetric metric) implements GaugeMetric {
        @Override
        public void set(double value, String... labelValues) {
            metric.set(value, labelValues);
        }

        @Override
        public void add(double amount, String... labelValues) {
            metric.add(amount, labelValues);
        }

        @Override
        public void remove(String... labelValues) {
            metric.remove(labelValues);
        }
    }
}
