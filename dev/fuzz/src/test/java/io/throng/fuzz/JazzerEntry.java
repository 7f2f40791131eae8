package io.throng.fuzz;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What Jazzer calls, in a JVM of its own. An input's first byte names its target. That lets several targets share one
 * slow start of Jazzer, and tells which target a finding belongs to.
 */
public final class JazzerEntry {
    static final String BRIEF = "brief";

    private static final Map<Targets, Oracle> ORACLES = new EnumMap<>(Targets.class);
    private static final Map<Targets, Long> RUNS = new EnumMap<>(Targets.class);
    private static boolean isBrief;

    private JazzerEntry() {}

    /** The argument is one target, or {@link #BRIEF} for a fixed number of runs of each. */
    public static void fuzzerInitialize(String[] arguments) {
        isBrief = arguments[0].equals(BRIEF);
        for (Targets target : isBrief ? List.of(Targets.values()) : List.of(Targets.named(arguments[0]))) {
            ORACLES.put(target, target.oracle());
            RUNS.put(target, 0L);
            // Instrumenting the classes takes seconds, which must not count toward the first input's time-out.
            ORACLES.get(target).verify(new byte[0]);
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Targets target = Targets.of(input).filter(ORACLES::containsKey).orElse(null);
        if (target != null && !(isBrief && RUNS.get(target) == target.briefRuns)) {
            RUNS.merge(target, 1L, Long::sum);
            ORACLES.get(target).verify(Targets.unmarked(input));
        }
    }

    public static void fuzzerTearDown() {
        RUNS.forEach((target, runs) -> System.err.println(target.label() + " ran " + runs + " inputs"));
    }
}
