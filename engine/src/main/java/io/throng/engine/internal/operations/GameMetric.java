package io.throng.engine.internal.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.text.Escapes;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of a game's metrics, with a series for each combination of label values. Any thread may write and read it. */
public final class GameMetric {
    public static final int MAX_SERIES = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(GameMetric.class);
    private static final int MAX_LABEL_CHARS = 128;
    private static final String OTHER = "(other)";

    /** With the prefix, and without the {@code _total} that a scrape adds to a counter. */
    public final String name;

    public final String help;
    public final boolean isCounter;
    public final List<String> labels;

    /** Each value is the bits of a double. */
    private final Map<List<String>, AtomicLong> series = new ConcurrentHashMap<>();

    private boolean hasOverflowed;

    GameMetric(String name, String help, boolean isCounter, List<String> labels) {
        this.name = name;
        this.help = printable(help);
        this.isCounter = isCounter;
        this.labels = labels;
        if (labels.isEmpty()) {
            series.put(List.of(), new AtomicLong());
        }
    }

    /** Every series' value, by its label values. */
    public Map<List<String>, Double> read() {
        Map<List<String>, Double> values = new HashMap<>();
        series.forEach((key, bits) -> values.put(key, Double.longBitsToDouble(bits.get())));
        return values;
    }

    /** The value of one series, which is 0 if it has never been written. */
    public double read(String... labelValues) {
        AtomicLong bits = series.get(keyOf(labelValues));
        return bits == null ? 0 : Double.longBitsToDouble(bits.get());
    }

    void set(double value, String[] labelValues) {
        find(labelValues).set(Double.doubleToRawLongBits(value));
    }

    void add(double amount, String[] labelValues) {
        find(labelValues).accumulateAndGet(Double.doubleToRawLongBits(amount), GameMetric::sum);
    }

    void remove(String[] labelValues) {
        series.remove(keyOf(labelValues));
    }

    private AtomicLong find(String[] labelValues) {
        // Nearly all values are their own keys, so most writes never clean their text.
        AtomicLong known = series.get(Arrays.asList(labelValues));
        return known == null ? findOrAdd(keyOf(labelValues)) : known;
    }

    private synchronized AtomicLong findOrAdd(List<String> key) {
        boolean fits = series.size() < MAX_SERIES || series.containsKey(key);
        if (!fits && !hasOverflowed) {
            hasOverflowed = true;
            LOG.warn(
                    "The metric {} has {} series, so further label values are reported as {}; use labels with few values",
                    name,
                    MAX_SERIES,
                    OTHER);
        }
        return series.computeIfAbsent(fits ? key : Collections.nCopies(key.size(), OTHER), unused -> new AtomicLong());
    }

    private List<String> keyOf(String[] labelValues) {
        if (labelValues.length != labels.size() || Arrays.asList(labelValues).contains(null)) {
            throw new IllegalArgumentException("the metric " + name + " has the labels " + labels + ", but was given "
                    + Escapes.line(Arrays.toString(labelValues)) + "; give one value for each");
        }
        return Stream.of(labelValues)
                .map(value -> printable(value.substring(0, Math.min(value.length(), MAX_LABEL_CHARS))))
                .toList();
    }

    /** Half a surrogate pair becomes a question mark here, or else two series could be written with the same labels. */
    private static String printable(String text) {
        return Escapes.lines(new String(text.getBytes(UTF_8), UTF_8));
    }

    private static long sum(long oneBits, long otherBits) {
        return Double.doubleToRawLongBits(Double.longBitsToDouble(oneBits) + Double.longBitsToDouble(otherBits));
    }
}
