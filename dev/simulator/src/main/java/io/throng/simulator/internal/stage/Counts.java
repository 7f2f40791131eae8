package io.throng.simulator.internal.stage;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** How much of each thing was exercised. */
public final class Counts {
    public enum Section {
        ACTIONS,
        FAULTS,
        CHECKED
    }

    private final Map<Section, Map<String, Long>> sections = new EnumMap<>(Section.class);

    /** Adding 0 lists the name, so that it shows even if it never happens. */
    public void add(Section section, String name, long count) {
        of(section).merge(name, count, Long::sum);
    }

    public void addAll(Counts other) {
        other.sections.forEach((section, counts) -> counts.forEach((name, count) -> add(section, name, count)));
    }

    /** Lists something that is checked, and returns what counts it once. */
    public Runnable checker(String name) {
        add(Section.CHECKED, name, 0);
        return () -> add(Section.CHECKED, name, 1);
    }

    /** In the order that they were listed. */
    public Map<String, Long> of(Section section) {
        return sections.computeIfAbsent(section, key -> new LinkedHashMap<>());
    }
}
