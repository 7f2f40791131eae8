package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.bots.BattleScript;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.report.Figures;
import java.util.List;

/** Counts the shots, and halfway through has a tenth of the actors destroyed at once. */
final class BattleRun implements ScenarioRun {
    private final Cluster cluster;
    private final Swarm swarm;
    private final EngineChild.Shots before;
    private int secondsToBlast;
    private int destroyed;

    BattleRun(Cluster cluster, Swarm swarm, int seconds) {
        this.cluster = cluster;
        this.swarm = swarm;
        secondsToBlast = seconds / 2;
        before = shots();
    }

    @Override
    public boolean poll() {
        if (secondsToBlast-- == 0) {
            destroyed = cluster.engines.ask(EngineChild.BLAST, "", Integer.class);
        }
        // The measurement goes on until the destroyed actors are back.
        return secondsToBlast < -2;
    }

    @Override
    public Findings finish() {
        EngineChild.Shots after = shots();
        double fired = (double) after.fired() - before.fired();
        double seen = swarm.ask(bots -> ((BattleScript) bots.script()).shotsSeen / bots.meter().fullSeconds);
        return new Findings(
                null,
                null,
                new Figures.Battle(
                        fired / ((after.atNs() - before.atNs()) / 1e9),
                        (after.hits() - before.hits()) / fired,
                        seen,
                        destroyed,
                        (double) BattleScript.SHOTS_PER_SECOND * swarm.ask(Roster::playing)),
                null,
                null,
                List.of());
    }

    private EngineChild.Shots shots() {
        return cluster.engines.ask(EngineChild.SHOTS, "", EngineChild.Shots.class);
    }
}
