package io.throng.model;

/** A {@link ServerWorld#gauge metric} that rises and falls. Each method takes one value for each of its labels. Any thread. */
public interface GaugeMetric {
    void set(double value, String... labelValues);

    /** @param amount may be negative */
    void add(double amount, String... labelValues);

    /** Stops reporting the series with these label values, as when the match that it describes has ended. */
    void remove(String... labelValues);
}
