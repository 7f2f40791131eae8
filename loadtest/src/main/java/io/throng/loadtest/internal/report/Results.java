package io.throng.loadtest.internal.report;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
    /** The counter of the actors that the final check left out. */
    public static final String ACTORS_NOT_COMPARED = "loadtest.actors-not-compared";

    public boolean passed() {
        return failures.isEmpty();
    }

    /** The verdict on correctness, in words. */
    String correctness() {
        return !passed() ? "failed" : notChecked().isEmpty() ? "passed" : "passed, partly checked";
    }

    /** A sentence for each check that the run could not make, and that {@link #passed} therefore says nothing about. */
    List<String> notChecked() {
        List<String> sentences = new ArrayList<>();
        if (figures.mismatches() == null) {
            sentences.add("Replicas were not compared with the engine");
        }
        long leftOut = requireNonNullElse(wholeRunCounters, counters).getOrDefault(ACTORS_NOT_COMPARED, 0L);
        if (leftOut > 0) {
            sentences.add("Actors that were still changing were not compared with the engine: " + Text.count(leftOut));
        }
        if (figures.rpc() == null) {
            sentences.add("Reliable RPCs to the server were not checked");
        }
        if (figures.clientRpc() == null) {
            sentences.add("Reliable RPCs to clients were not checked");
        }
        return sentences;
    }

    /** What follows the verdict on correctness: the failures, and then what was not checked. */
    List<String> remarks() {
        return Stream.concat(failures.stream(), notChecked().stream()).toList();
    }
}
