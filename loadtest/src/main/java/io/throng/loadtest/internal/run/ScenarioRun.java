package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.report.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario's own part of the measurement. */
interface ScenarioRun {
    /** The figures that only some scenarios have, and why the run failed, if it did. */
    record Findings(
            Figures.@Nullable Replay replay,
            Figures.@Nullable Concert concert,
            Figures.@Nullable Battle battle,
            Figures.@Nullable Failover failover,
            List<String> failures) {}

    ScenarioRun PLAIN = () -> new Findings(null, null, null, null, List.of());

    /** Asked once a second. The measurement goes on until it says true. */
    default boolean poll() {
        return true;
    }

    Findings finish();
}
