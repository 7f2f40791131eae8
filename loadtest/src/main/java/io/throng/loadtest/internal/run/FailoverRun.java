package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.report.Figures;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.Histogram;

/** Halfway through, kills the first gateway, or stops it for 15 s, and times its bots' return. */
final class FailoverRun implements ScenarioRun {
    private static final int SETTLING_SECONDS = 4;

    private final Cluster cluster;
    private final Swarm swarm;
    private final Fault fault;
    private int second;
    private long faultNs;
    private Set<Long> affected = Set.of();

    FailoverRun(Cluster cluster, Swarm swarm, Fault fault, int seconds) {
        this.cluster = cluster;
        this.swarm = swarm;
        this.fault = fault;
        second = -seconds / 2 - 1;
    }

    @Override
    public boolean poll() {
        int endSecond = fault == Fault.STOP ? Fault.STOP_SECONDS : 0;
        if (++second == 0) {
            affected = swarm.ask(bots -> bots.avatarsAt(0));
            faultNs = System.nanoTime();
            cluster.inject(fault);
        } else if (fault == Fault.STOP && second == endSecond) {
            cluster.wake();
        }
        return second >= endSecond + SETTLING_SECONDS;
    }

    @Override
    public Findings finish() {
        Map<Long, Long> resumedNs = swarm.ask(bots -> Map.copyOf(bots.meter().resumedNs));
        var micros = new Histogram(3);
        affected.stream()
                .map(resumedNs::get)
                .filter(ns -> ns != null && ns > faultNs)
                .forEach(ns -> micros.recordValue((ns - faultNs) / 1000));
        int lost = cluster.engines.ask(EngineChild.GONE, affected, long[].class).length;
        var figures = new Figures.Failover(
                affected.size(), (int) micros.getTotalCount(), lost, Figures.Percentiles.inSeconds(micros));
        List<String> failures = figures.resumed() == affected.size() && lost == 0
                ? List.of()
                : List.of("of " + affected.size() + " bots at the failed gateway, " + figures.resumed()
                        + " resumed and " + lost + " lost their actor");
        return new Findings(null, null, null, figures, null, failures);
    }
}
