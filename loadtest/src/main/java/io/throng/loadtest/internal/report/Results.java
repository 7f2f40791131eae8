package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one load test found.
 *
 * @param run the flags and the machine, in the order to show them; values are strings, numbers and booleans
 * @param intervals histograms in microseconds with start and end timestamps; a timing with none was not measured
 * @param counters what the processes counted during the measurement
 * @param wholeRunCounters what they counted from their start to their end; null if a saved report has only one set of counters,
 *     which then covers the whole run
 * @param failures a sentence for each reason why the run failed
 */
public record Results(
        Map<String, Object> run,
        Figures figures,
        Map<Timing, List<Histogram>> intervals,
        List<Sample> samples,
        Map<String, Long> counters,
        @Nullable Map<String, Long> wholeRunCounters,
        List<String> failures) {
    public boolean passed() {
        return failures.isEmpty();
    }
}
