package io.throng.loadtest.internal.report;

import java.util.Comparator;
import java.util.List;
import org.HdrHistogram.Histogram;

/** One timing over the whole run, in the unit that it is reported in. */
record Distribution(Timing timing, List<Histogram> intervals, Histogram total) {
    private static final int SIGNIFICANT_DIGITS = 3;

    static Distribution of(Results results, Timing timing) {
        List<Histogram> intervals = results.intervals().getOrDefault(timing, List.of()).stream()
                .sorted(Comparator.comparingLong(Histogram::getStartTimeStamp))
                .toList();
        Histogram total = new Histogram(SIGNIFICANT_DIGITS);
        intervals.forEach(total::add);
        return new Distribution(timing, intervals, total);
    }

    long count() {
        return total.getTotalCount();
    }

    /** NaN if nothing was recorded, where the histogram itself would answer zero. */
    double at(double percentile) {
        return count() == 0 ? Double.NaN : total.getValueAtPercentile(percentile) / timing.microsPerUnit;
    }

    /** The p50, p99, p99.9 and maximum, as text. */
    List<String> landmarks() {
        return List.of(Text.number(at(50)), Text.number(at(99)), Text.number(at(99.9)), Text.number(at(100)));
    }
}
