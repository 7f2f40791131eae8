package io.throng.loadtest.internal.run;

import io.throng.base.internal.text.SetupException;
import io.throng.client.Disconnect;
import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.report.Figures;
import io.throng.model.internal.settings.ReplicationSettings;
import java.util.List;
import java.util.Map;

/** Drives a deployment that it did not start. It knows only what its bots see, so it compares no replica with the engine. */
final class RemoteTest {
    private RemoteTest() {}

    static Outcome play(LoadSettings settings, Deployment deployment, Crowd crowd, Progress progress) {
        BotWarmUp.run(settings.replication(), settings.recordings());
        BotWarmUp.reserveHeap(settings);
        try (var swarm = new Swarm(settings.plan(crowd, deployment))) {
            LoadTest.join(swarm, settings, progress);
            ReplicationSettings served;
            try {
                served = checkedSettings(swarm, settings);
            } catch (SetupException e) {
                // Otherwise the bots that did join would hold their places in the deployment until they timed out.
                swarm.tell(Roster::dismiss);
                throw e;
            }
            var measurement = new Measurement(() -> progressSeenBy(swarm), swarm);
            measurement.warmUp(settings.warmUpSeconds(), progress);
            measurement.run(settings.seconds(), () -> true, progress);
            Figures.Bots census = LoadTest.census(swarm);
            Verdict verdict =
                    swarm.ask(bots -> Verdict.unchecked(bots.replicas().values()));
            LoadTest.rest(swarm, progress);
            measurement.collectLatencies();
            Map<String, Long> counters = measurement.countersSoFar();
            swarm.tell(Roster::dismiss);
            Meter meter = swarm.meter();
            return new Outcome(
                    served,
                    measurement,
                    meter,
                    census,
                    new Figures.Rss(Double.NaN, Double.NaN),
                    new Figures.Memory(Double.NaN, Double.NaN),
                    verdict,
                    settings.game() == null
                            ? CallAudit.ofAnswers(new Figures.Rpc(meter.rpcsSent, meter.rpcsLost, meter.rpcsDuplicated))
                            : CallAudit.NONE,
                    counters,
                    List.of(),
                    ScenarioRun.PLAIN.finish());
        }
    }

    /** The deployment's settings. Its tick rate has to be the bots'. */
    private static ReplicationSettings checkedSettings(Swarm swarm, LoadSettings settings) {
        ReplicationSettings theirs = swarm.ask(bots -> bots.replicas().values().stream()
                .findFirst()
                .orElseThrow(() -> new SetupException(
                        "no full bot could join, and " + bots.meter().drops.size() + " bots were refused or dropped: "
                                + bots.meter().drops.stream()
                                        .findFirst()
                                        .map(Disconnect::detail)
                                        .orElse("none got the whole world")))
                .description()
                .settings());
        if (theirs.tickHz() != settings.replication().tickHz()) {
            throw new SetupException("the deployment ticks at " + theirs.tickHz() + " Hz, and the bots at "
                    + settings.replication().tickHz() + "; give them its --profile and --tick-hz");
        }
        return theirs;
    }

    private static EngineChild.Progress progressSeenBy(Swarm swarm) {
        // A slow gateway reports many ticks at once, so a tick's time is when a bot first heard of it.
        return swarm.ask(bots -> bots.firstWithNewestTick()
                .map(link -> new EngineChild.Progress(link.newestTick(), link.newestTickNs(), new byte[0]))
                .orElseGet(() -> new EngineChild.Progress(0, System.nanoTime(), new byte[0])));
    }
}
