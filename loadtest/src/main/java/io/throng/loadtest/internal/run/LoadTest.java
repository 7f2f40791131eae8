package io.throng.loadtest.internal.run;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import io.throng.base.internal.text.SetupException;
import io.throng.client.Disconnect;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.c.CTools;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.GatewayChild;
import io.throng.loadtest.internal.motion.Crowd;
import io.throng.loadtest.internal.report.Figures;
import io.throng.loadtest.internal.report.Report;
import io.throng.loadtest.internal.report.Results;
import io.throng.loadtest.internal.scenario.FieldTake;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.model.internal.settings.WorldLimits;
import io.throng.replay.Take;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import org.agrona.IoUtil;

/** Starts the processes, joins the bots, warms up, measures, freezes the world, compares, and writes the report. */
public final class LoadTest {
    private static final int SPARE_FILE_DESCRIPTORS = 150;
    private static final int PATIENCE_SECONDS = 20;

    private final LoadSettings settings;
    private final Progress progress;

    public LoadTest(LoadSettings settings, Progress progress) {
        this.settings = settings;
        this.progress = progress;
    }

    public Results run() {
        checkFileDescriptors();
        Crowd crowd = settings.workload().crowd();
        Report.prepare(settings.out());
        try {
            removeScratch();
            if (settings.nativeBots() > 0) {
                progress.show("Building", "the native bots' program");
                CTools.build(CTools.BOT, settings.nativeBuild(), settings.nativeLog());
            }
            Deployment deployment = settings.deployment();
            Outcome outcome = deployment == null ? play(crowd) : RemoteTest.play(settings, deployment, crowd, progress);
            double bareIo = settings.baseline() ? Baseline.measure(settings, outcome.meter(), progress) : Double.NaN;
            Results results = outcome.toResults(settings, bareIo);
            Report.write(results, settings.out());
            return results;
        } finally {
            progress.clear();
            removeScratch();
        }
    }

    private void removeScratch() {
        IoUtil.delete(settings.recordings().toFile(), true);
        IoUtil.delete(settings.nativeBuild().toFile(), true);
    }

    private Outcome play(Crowd crowd) {
        Take take = settings.workload().scenario() == Scenario.REPLAY ? FieldTake.large(crowd) : null;
        // The bots warm up before the servers start, so as not to compete with the servers' own warm-up.
        progress.show("Warming up", "the bots' code");
        if (settings.warmUpSeconds() > 0) {
            BotWarmUp.run(settings.replication(), settings.recordings());
        }
        BotWarmUp.reserveHeap(settings);
        progress.show("Starting", "the engine and " + settings.gateways() + " gateway(s)");
        try (var cluster = new Cluster(settings);
                var swarm = new Swarm(settings.plan(
                        crowd, new Deployment(cluster.addresses, cluster.key, WorldLimits.DEFAULT.name(), 0)))) {
            join(swarm, settings, progress);
            var measurement = new Measurement(cluster, swarm);
            measurement.warmUp(settings.warmUpSeconds() * 3 / 4, progress);
            // These collections pause the bots and the gateways, so both are given time to catch up.
            BotWarmUp.collectYoung();
            double memoryBefore = cluster.gatewayMemoryMb();
            measurement.warmUp(settings.warmUpSeconds() / 4, progress);

            ScenarioRun scenario =
                    switch (settings.workload().scenario()) {
                        case REPLAY -> new ReplayRun(cluster, swarm, requireNonNull(take));
                        case CONCERT -> new ConcertRun(cluster, swarm);
                        case BATTLE -> new BattleRun(cluster, swarm, settings.seconds());
                        case FAILOVER -> new FailoverRun(cluster, swarm, settings.fault(), settings.seconds());
                        case HANDOVER, TAKEOVER -> new EngineChangeRun(cluster.engines, swarm, settings);
                        case FIELD, HUDDLE, CHURN -> ScenarioRun.PLAIN;
                    };
            var unused = cluster.sent();
            measurement.run(settings.seconds(), scenario::poll, progress);
            List<GatewayChild.Rates> sent = cluster.sent();
            ScenarioRun.Findings findings = scenario.finish();
            var memory = new Figures.Memory(memoryBefore, cluster.gatewayMemoryMb());

            Figures.Bots census = census(swarm);

            rest(swarm, progress);
            measurement.collectLatencies();
            Figures.Rss resident = cluster.peakResident();
            cluster.engines.removeStandby();
            cluster.engines.ask(EngineChild.FREEZE, "", Boolean.class);
            progress.pause("Stopping", 1);
            FinalCheck check = FinalCheck.of(new FrozenRun(cluster, swarm, progress));
            Map<String, Long> counters = measurement.countersSoFar();
            swarm.tell(Roster::dismiss);
            if (check.actorsStillChanging() > 0) {
                for (Map<String, Long> each : List.of(counters, measurement.counters)) {
                    each.put(Results.ACTORS_NOT_COMPARED, (long) check.actorsStillChanging());
                }
            }
            return new Outcome(
                    settings.replication(),
                    measurement,
                    swarm.meter(),
                    census,
                    resident,
                    memory,
                    check.verdict(),
                    check.calls(),
                    counters,
                    sent,
                    findings);
        }
    }

    static void join(Swarm swarm, LoadSettings settings, Progress progress) {
        int bots = settings.workload().bots();
        progress.await(
                "Joining",
                bots / 200.0 + PATIENCE_SECONDS,
                () -> swarm.ask(Roster::playing) + "/" + bots + " bots",
                () -> swarm.hasJoined());
        List<Disconnect> drops = swarm.ask(all -> List.copyOf(all.meter().drops));
        if (drops.size() >= bots) {
            throw new SetupException("no bot could join; the first got "
                    + drops.get(0).reason() + ": " + drops.get(0).detail());
        }
    }

    static Figures.Bots census(Swarm swarm) {
        return swarm.ask(all -> new Figures.Bots(
                all.playing(),
                all.replicas().size(),
                all.natives().size(),
                all.meter().drops.size(),
                all.rogues(),
                all.meter().rogueReturns));
    }

    static void rest(Swarm swarm, Progress progress) {
        swarm.tell(Roster::rest);
        progress.await("Stopping", PATIENCE_SECONDS, () -> "the bots", () -> swarm.ask(Roster::isSettled));
        progress.pause("Stopping", 1.5);
    }

    private void checkFileDescriptors() {
        // A native bot also has two pipes, and a socket in the place of each gateway.
        long needed = settings.workload().bots() * 21L / 20
                + settings.nativeBots() * (2L + settings.gateways())
                + SPARE_FILE_DESCRIPTORS;
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && system.getMaxFileDescriptorCount() < needed) {
            throw new SetupException(
                    "too few file descriptors: " + settings.workload().bots() + " bots need " + needed
                            + " and the limit is " + system.getMaxFileDescriptorCount() + "; raise it with 'ulimit -n "
                            + needed + "', or use fewer --bots");
        }
    }
}
