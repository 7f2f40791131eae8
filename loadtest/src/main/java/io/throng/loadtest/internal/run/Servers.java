package io.throng.loadtest.internal.run;

import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.Nearest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a measurement can ask of the engine and gateways. The defaults are for servers that the load test did not start. */
interface Servers {
    EngineChild.Progress progress();

    default List<Nearest> nearest(Set<Long> viewers) {
        return List.of();
    }

    default double engineCpuSeconds() {
        return Double.NaN;
    }

    default double standbyCpuSeconds() {
        return Double.NaN;
    }

    /** The standby's status, or null if the run has no standby now. */
    default @Nullable RoleStatus standbyStatus() {
        return null;
    }

    default double gatewayCpuSeconds() {
        return Double.NaN;
    }

    /** What the servers have counted since they started, by process and reason. */
    default Map<String, Long> counters() {
        return Map.of();
    }

    /** Throws if the engine or a gateway has stopped. */
    default void checkAlive() {}
}
