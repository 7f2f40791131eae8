package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.Nearest;
import java.util.List;
import java.util.Set;

/** What a measurement can ask of the engine and gateways. A figure that cannot be had is NaN. */
interface Servers {
    EngineChild.Progress progress();

    List<Nearest> nearest(Set<Long> viewers);

    double engineCpuSeconds();

    double gatewayCpuSeconds();

    /** Throws if the engine or a gateway has stopped. */
    void checkAlive();
}
