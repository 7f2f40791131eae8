package io.throng.loadtest.internal.run;

import io.throng.loadtest.internal.audit.CallAudit;
import io.throng.loadtest.internal.bots.Meter;
import io.throng.loadtest.internal.child.GatewayChild;
import io.throng.loadtest.internal.report.Figures;
import io.throng.loadtest.internal.report.Results;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.model.Level;
import io.throng.model.internal.counters.GameCounter;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.Levels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Everything that a run observed, and the arithmetic that turns it into the report's figures.
 *
 * @param served the settings that the servers ran with
 * @param counters for the whole run
 */
record Outcome(
        ReplicationSettings served,
        Measurement measurement,
        Meter meter,
        Figures.Bots bots,
        Figures.Rss resident,
        Figures.Memory memory,
        Verdict verdict,
        CallAudit calls,
        Map<String, Long> counters,
        List<GatewayChild.Rates> sent,
        ScenarioRun.Findings findings) {
    Results toResults(LoadSettings settings, double bareIo) {
        Measurement.Reading first = measurement.first;
        Measurement.Reading last = measurement.last;
        double microsPerClient = 1e6 / (last.clientSeconds() - first.clientSeconds());
        double wireKbps = meter.down.wireKilobits() / meter.clientSeconds;
        var figures = new Figures(
                verdict.actors(),
                verdict.actorsSeen(),
                // A bot's own avatar takes none of the places.
                new Figures.Held(
                        held(Level.FOREGROUND) - meter.ownSeconds / meter.fullSeconds,
                        held(Level.MIDGROUND),
                        held(Level.BACKGROUND)),
                measurement.nearestHeld(),
                bots,
                last.tickHzSince(first),
                byLevel(this::updateHz),
                // The gateways cannot leave the rogues out of their counts.
                bots.rogues() > 0 ? Figures.UpdateHz.NOT_MEASURED : byLevel(this::sentHz),
                Math.min(1, (double) meter.packetsOnTime / meter.packetsSent),
                new Figures.Targets(
                        served.tickHz(),
                        byLevel(level -> served.of(level).rateHz()),
                        served.foreground().actors(),
                        served.midground().actors(),
                        served.budgetKbps(),
                        settings.game() != null
                                || settings.workload().trace() != null
                                || settings.workload().scenario() == Scenario.HUDDLE),
                meter.measuredSeconds(),
                settings.deployment() == null ? null : new Figures.Ticks(first.tick(), last.tick()),
                new Figures.WireKbps(wireKbps, meter.worstKbps == 0 ? Double.NaN : meter.worstKbps),
                Figures.KbpsByLevel.of(
                        kbps(Level.FOREGROUND),
                        kbps(Level.MIDGROUND),
                        kbps(Level.BACKGROUND),
                        kbps(Math.max(0, meter.eventBytes)),
                        wireKbps),
                meter.down.datagrams() / meter.clientSeconds,
                sent.isEmpty()
                        ? null
                        : new Figures.Link(sent.stream()
                                        .mapToDouble(GatewayChild.Rates::linkBytes)
                                        .sum()
                                * 8
                                / 1000
                                / sent.size()),
                new Figures.Cpu(
                        (last.gatewayCpu() - first.gatewayCpu()) * microsPerClient,
                        (last.engineCpu() - first.engineCpu()) * microsPerClient,
                        measurement.standbyCpu(),
                        (last.botCpu() - first.botCpu()) * microsPerClient,
                        bareIo),
                settings.nativeBots() == 0
                        ? null
                        : new Figures.Native(100 * meter.nativeCpuSeconds / meter.nativeSeconds),
                resident,
                memory,
                settings.deployment() == null
                        ? Long.valueOf(verdict.mismatches().size())
                        : null,
                calls.toServer(),
                calls.toClients(),
                Costs.of(sent, meter, bots.rogues(), wireKbps),
                findings.replay(),
                findings.concert(),
                findings.battle(),
                findings.failover(),
                findings.engineChange(),
                measurement.standby(),
                settings.record() == null ? null : RecordingCost.of(settings.record(), first.tick(), last.tick()));
        return new Results(
                settings.describe(served),
                figures,
                measurement.intervals,
                measurement.samples,
                measurement.counters,
                counters,
                Stream.of(verdict.failures(meter), calls.failures(), findings.failures(), exceptions())
                        .flatMap(List::stream)
                        .toList());
    }

    private List<String> exceptions() {
        List<String> failures = new ArrayList<>();
        if (!meter.thrown.isEmpty()) {
            failures.add(meter.thrown.size() + " bots threw, the first " + meter.thrown.get(0));
        }
        String label = GameCounter.GAME_EXCEPTIONS.label();
        if (counters.containsKey("engine." + label)) {
            failures.add("the game threw " + counters.get("engine." + label) + " times on the server; see engine.log");
        }
        if (counters.containsKey("bots." + label)) {
            failures.add("the game threw " + counters.get("bots." + label) + " times on clients; see standard error");
        }
        return failures;
    }

    private double held(Level level) {
        return meter.heldSeconds[Levels.index(level)] / meter.fullSeconds;
    }

    private double updateHz(Level level) {
        return meter.updates[Levels.index(level)] / meter.heldSeconds[Levels.index(level)];
    }

    /** The level's rate, times the share of the due refreshes that the gateways served. */
    private double sentHz(Level level) {
        List<GatewayChild.Refreshes> all = sent.stream()
                .flatMap(gateway -> gateway.refreshes().stream())
                .filter(each -> each.level() == level)
                .toList();
        double due = all.stream().mapToLong(GatewayChild.Refreshes::due).sum();
        // A refresh that fell due before the measurement may be served within it.
        return served.of(level).rateHz()
                * Math.min(
                        1,
                        all.stream().mapToLong(GatewayChild.Refreshes::served).sum() / due);
    }

    private static Figures.UpdateHz byLevel(ToDoubleFunction<Level> rate) {
        return new Figures.UpdateHz(
                rate.applyAsDouble(Level.FOREGROUND),
                rate.applyAsDouble(Level.MIDGROUND),
                rate.applyAsDouble(Level.BACKGROUND));
    }

    private double kbps(Level level) {
        return kbps(meter.stateBytes[Levels.index(level)]);
    }

    private double kbps(long bytes) {
        return bytes * 8 / 1000.0 / meter.fullSeconds;
    }
}
