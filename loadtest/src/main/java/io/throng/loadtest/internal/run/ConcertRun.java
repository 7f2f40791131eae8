package io.throng.loadtest.internal.run;

import io.throng.arena.Show;
import io.throng.loadtest.internal.bots.ConcertScript;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.report.Figures;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Times each wave from the engine's tick until each full bot shows all of it. */
final class ConcertRun implements ScenarioRun {
    private static final long WAVE_NS = Show.SECONDS_BETWEEN_WAVES * 1_000_000_000L;

    private final Cluster cluster;
    private final Swarm swarm;

    ConcertRun(Cluster cluster, Swarm swarm) {
        this.cluster = cluster;
        this.swarm = swarm;
    }

    @Override
    public Findings finish() {
        // The last wave may have only just begun.
        long endNs = System.nanoTime() + WAVE_NS;
        while (System.nanoTime() < endNs
                && swarm.ask(bots -> script(bots).sightings.stream().anyMatch(each -> each.endNs == 0))) {
            Progress.sleepUntil(System.nanoTime() + 100_000_000);
        }
        long[] startsNs = cluster.engines.ask(EngineChild.WAVES, "", long[].class);
        return swarm.ask(bots -> {
            ConcertScript script = script(bots);
            var micros = new Histogram(3);
            // A wave that the next one overtook counts as the whole time between them.
            script.sightings.forEach(
                    each -> micros.recordValue((each.endNs == 0 ? WAVE_NS : each.endNs - startsNs[each.wave]) / 1000));
            double seconds = bots.meter().measuredSeconds();
            var figures = new Figures.Concert(
                    Figures.Percentiles.inSeconds(micros),
                    script.sightings.isEmpty() ? Double.NaN : script.fewestPerformers,
                    script.linesSent / seconds / 2,
                    script.linesHeard / bots.meter().fullSeconds,
                    ConcertScript.linesTarget(bots.playing()));
            return new Findings(
                    null,
                    figures,
                    null,
                    null,
                    null,
                    script.linesLeaked == 0
                            ? List.of()
                            : List.of(script.linesLeaked + " chat lines reached the other team"));
        });
    }

    private static ConcertScript script(Roster bots) {
        return (ConcertScript) bots.script();
    }
}
