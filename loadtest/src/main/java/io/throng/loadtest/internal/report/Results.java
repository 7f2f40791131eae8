package io.throng.loadtest.internal.report;

import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * Everything that one load test found.
 *
 * @param run the flags and the machine, in the order to show them; values are strings, numbers and booleans
 * @param intervals histograms in microseconds with start and end timestamps; a timing with none was not measured
 * @param failures a sentence for each reason why the run failed
 */
public record Results(
        Map<String, Object> run,
        Figures figures,
        Map<Timing, List<Histogram>> intervals,
        List<Sample> samples,
        Map<String, Long> counters,
        List<String> failures) {
    public boolean passed() {
        return failures.isEmpty();
    }
}
