package io.throng.model;

/** A {@link ServerWorld#counter metric} that only rises. Each method takes one value for each of its labels. Any thread. */
public interface CounterMetric {
    void increment(String... labelValues);

    /** @param amount 0 or more */
    void add(double amount, String... labelValues);
}
