package io.throng.loadtest.internal.report;

import io.throng.base.internal.text.SetupException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Whether runs were measured at the same time. The deployment's ticks tell exactly, whatever the machines' clocks say. The clocks
 * are compared too, since ticks start again when a deployment does, and not every report has them.
 */
final class Overlap {
    /** Among a merge's run settings: for how many seconds all its runs were being measured. */
    static final String SECONDS_KEY = "secondsTogether";

    private static final int CLOCK_SLACK_SECONDS = 10;

    private Overlap() {}

    /** Throws a {@link SetupException} that names two runs, if one ended before the other began. */
    static void require(List<Path> dirs, List<Results> parts) {
        for (int one = 0; one < parts.size(); one++) {
            for (int other = 0; other < parts.size(); other++) {
                String gap = one == other ? null : gap(parts.get(one), parts.get(other));
                if (gap != null) {
                    throw new SetupException(Text.printable(dirs.get(one) + " and " + dirs.get(other)
                            + " were not measured at the same time, so their bots cannot be added up: the first ended "
                            + gap));
                }
            }
        }
    }

    /** The ticks that every run measured, or null if one does not record its own. */
    static Figures.@Nullable Ticks sharedTicks(List<Figures> all) {
        List<Figures.Ticks> each = all.stream()
                .map(Figures::deploymentTicks)
                .filter(Objects::nonNull)
                .toList();
        return each.size() < all.size()
                ? null
                : new Figures.Ticks(
                        each.stream().mapToInt(Figures.Ticks::first).max().orElseThrow(),
                        each.stream().mapToInt(Figures.Ticks::last).min().orElseThrow());
    }

    /** The end of the error's sentence, or null unless {@code earlier} ended before {@code later} began. */
    private static @Nullable String gap(Results earlier, Results later) {
        Figures.Ticks before = earlier.figures().deploymentTicks();
        Figures.Ticks after = later.figures().deploymentTicks();
        if (before != null && after != null && before.last() < after.first()) {
            return "at the deployment's tick " + before.last() + ", and the second began at " + after.first()
                    + "; start the load tests together, or give them more --seconds";
        }
        double endMs = intervals(earlier).stream()
                .mapToDouble(Histogram::getEndTimeStamp)
                .max()
                .orElse(Double.NaN);
        double startMs = intervals(later).stream()
                .mapToDouble(Histogram::getStartTimeStamp)
                .min()
                .orElse(Double.NaN);
        double seconds = (startMs - endMs) / 1000;
        return seconds > CLOCK_SLACK_SECONDS
                ? Text.number(seconds, "s")
                        + " before the second began; start the load tests together, on machines whose clocks agree within "
                        + CLOCK_SLACK_SECONDS + " s"
                : null;
    }

    /** Every run logs an interval of this timing for each measured second, even if it is empty. */
    private static List<Histogram> intervals(Results results) {
        return results.intervals().getOrDefault(Timing.RPC, List.of());
    }
}
