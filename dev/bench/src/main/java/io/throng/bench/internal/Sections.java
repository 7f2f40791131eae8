package io.throng.bench.internal;

import java.util.List;
import java.util.stream.Stream;

/** Every benchmark, in the order of the page of figures. */
final class Sections {
    static final String SCALE = "scale";

    private Sections() {}

    static List<Section> all() {
        return Stream.of(
                        Scale.sections(),
                        List.of(Scale.udpLink()),
                        Parts.sections(),
                        Comparisons.sections(),
                        Scenarios.sections(),
                        Faults.sections(),
                        List.of(EngineChanges.section()),
                        ScalingOut.sections(),
                        Recordings.sections())
                .flatMap(List::stream)
                .toList();
    }
}
