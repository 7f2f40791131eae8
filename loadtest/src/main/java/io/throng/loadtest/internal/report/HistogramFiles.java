package io.throng.loadtest.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** A timing in the two formats that HdrHistogram's tools read. */
final class HistogramFiles {
    private static final int ROWS_PER_HALVING = 5;

    private HistogramFiles() {}

    /** The {@code .hlog}: every interval, with times counted from the first. */
    static String log(Distribution distribution) {
        Timing timing = distribution.timing();
        return printed(out -> {
            HistogramLogWriter log = new HistogramLogWriter(out);
            log.outputLogFormatVersion();
            log.outputComment(timing.title + ": values in microseconds, Interval_Max in " + timing.unit);
            long startMs = distribution.intervals().isEmpty()
                    ? 0
                    : distribution.intervals().get(0).getStartTimeStamp();
            if (!distribution.intervals().isEmpty()) {
                log.outputStartTime(startMs);
                log.outputBaseTime(startMs);
            }
            log.outputLegend();
            for (Histogram interval : distribution.intervals()) {
                log.outputIntervalHistogram(
                        (interval.getStartTimeStamp() - startMs) / 1e3,
                        (interval.getEndTimeStamp() - startMs) / 1e3,
                        interval,
                        timing.microsPerUnit);
            }
        });
    }

    /** The {@code .hgrm}: percentiles of the whole run, in the timing's unit. */
    static String percentiles(Distribution distribution) {
        if (distribution.count() == 0) {
            return "# Not measured\n";
        }
        return printed(out -> distribution
                .total()
                .outputPercentileDistribution(out, ROWS_PER_HALVING, distribution.timing().microsPerUnit));
    }

    /** Prints to memory, because a PrintStream on a file would hide the error from a full disk. */
    private static String printed(Consumer<PrintStream> printer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        printer.accept(new PrintStream(bytes, true, UTF_8));
        return bytes.toString(UTF_8);
    }
}
