package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.report.Figures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a measurement that is particular to one scenario. */
interface ScenarioRun {
    /** The figures that only some scenarios have, and why the run failed, if it did. */
    record Findings(
            Figures.@Nullable Replay replay,
            Figures.@Nullable Concert concert,
            Figures.@Nullable Battle battle,
            Figures.@Nullable Failover failover,
            Figures.@Nullable EngineChange engineChange,
            List<String> failures) {}

    ScenarioRun PLAIN = () -> new Findings(null, null, null, null, null, List.of());

    /** Called once a second. The measurement goes on at least until this returns true. */
    default boolean poll() {
        return true;
    }

    Findings finish();
}
