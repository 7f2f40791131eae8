package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.Nearest;
import java.util.List;
import java.util.Set;

/** What a measurement can ask of the engine and gateways. The defaults are for servers that the load test did not start. */
interface Servers {
    EngineChild.Progress progress();

    default List<Nearest> nearest(Set<Long> viewers) {
        return List.of();
    }

    default double engineCpuSeconds() {
        return Double.NaN;
    }

    default double gatewayCpuSeconds() {
        return Double.NaN;
    }

    /** Throws if the engine or a gateway has stopped. */
    default void checkAlive() {}
}
