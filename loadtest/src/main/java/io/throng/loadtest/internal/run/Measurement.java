package io.throng.loadtest.internal.run;

import static java.util.Objects.requireNonNull;

import io.throng.engine.internal.takeover.RoleStatus;
import io.throng.loadtest.internal.bots.Roster;
import io.throng.loadtest.internal.bots.Swarm;
import io.throng.loadtest.internal.child.Child;
import io.throng.loadtest.internal.child.EngineChild;
import io.throng.loadtest.internal.child.Nearest;
import io.throng.loadtest.internal.report.Figures;
import io.throng.loadtest.internal.report.Sample;
import io.throng.loadtest.internal.report.Timing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The measured seconds of a run. Once a second it reads every process, and at a random moment it checks the ranking. */
final class Measurement {
    /** Running totals at one moment. */
    record Reading(
            long atNs,
            int tick,
            long tickAtNs,
            double gatewayCpu,
            double engineCpu,
            double standbyCpu,
            double botCpu,
            double kilobits,
            double clientSeconds) {
        double tickHzSince(Reading before) {
            return tick == before.tick ? 0 : (tick - before.tick) / ((tickAtNs - before.tickAtNs) / 1e9);
        }
    }

    final Map<Timing, List<Histogram>> intervals = new EnumMap<>(Timing.class);
    final List<Sample> samples = new ArrayList<>();
    /** What was counted during the measured seconds. Counts of zero are left out. */
    final Map<String, Long> counters = new TreeMap<>();

    Reading first;
    Reading last;

    private final Servers servers;
    private final Swarm swarm;
    private final SplittableRandom random = new SplittableRandom(1);
    private long nearestPlaces;
    private long nearestFilled;

    /** The last reading at which the run had a standby. */
    private Reading lastWithStandby;

    /** For each second in which the run had a standby: its lag, or NaN if it was not in sync. */
    private final List<Double> standbyLagsMs = new ArrayList<>();

    Measurement(Servers servers, Swarm swarm) {
        this.servers = servers;
        this.swarm = swarm;
        EnumSet.allOf(Timing.class).forEach(timing -> intervals.put(timing, new ArrayList<>()));
        first = read(servers.progress());
        last = first;
        lastWithStandby = first;
    }

    /** Takes samples that are later discarded, so that the cost of loading and compiling that code is not measured. */
    void warmUp(double seconds, Progress progress) {
        progress.await("Warming up", seconds, () -> "", () -> {
            checkNearest();
            Progress.sleepUntil(System.nanoTime() + 300_000_000);
            sample(0);
            return false;
        });
    }

    /** Measures for at least {@code seconds}, and until {@code isOver}, which is asked once a second. */
    void run(int seconds, BooleanSupplier isOver, Progress progress) {
        // Discards the warm-up's timings, except for joins, most of which happen before the measurement.
        intervals.forEach((timing, earlier) -> earlier.removeIf(interval -> timing != Timing.JOIN));
        samples.clear();
        standbyLagsMs.clear();
        nearestPlaces = 0;
        nearestFilled = 0;
        swarm.meter().foregroundUs.reset();
        swarm.meter().rpcUs.reset();
        Map<String, Long> countedBefore = countersSoFar();
        swarm.tell(Roster::startMeasuring);
        first = read(servers.progress());
        last = first;
        lastWithStandby = first;
        for (int second = 1; !isOver.getAsBoolean() || second <= seconds; second++) {
            long endNs = first.atNs + second * 1_000_000_000L;
            Progress.sleepUntil(endNs - random.nextLong(200_000_000, 1_000_000_000));
            checkNearest();
            Progress.sleepUntil(endNs);
            Sample sample = sample(second);
            progress.show(
                    "Measuring",
                    String.format(
                                    Locale.ROOT,
                                    "%d/%d s: tick %.1f Hz, %.0f kbit/s per client, foreground p99 %.0f ms",
                                    second,
                                    Math.max(second, seconds),
                                    sample.tickHz(),
                                    sample.wireKbps(),
                                    sample.foregroundP99Ms())
                            .replace("NaN", "n/a"));
        }
        swarm.tell(Roster::stopMeasuring);
        counters.putAll(countersSoFar());
        counters.replaceAll((name, count) -> count - countedBefore.getOrDefault(name, 0L));
        counters.values().removeIf(count -> count == 0);
    }

    /** What every process has counted since it started, by process and reason. */
    Map<String, Long> countersSoFar() {
        Map<String, Long> all = new TreeMap<>(servers.counters());
        swarm.ask(Roster::counters).forEach((label, count) -> all.put("bots." + label, count));
        return all;
    }

    /** Collects the timings recorded since the last call. After the measurement, these are of late actions that were due within it. */
    void collectLatencies() {
        add(Timing.FOREGROUND, swarm.meter().foregroundUs.getIntervalHistogram());
        add(Timing.SHOWN, swarm.meter().shownUs.getIntervalHistogram());
        add(Timing.RPC, swarm.meter().rpcUs.getIntervalHistogram());
        add(Timing.JOIN, swarm.meter().joinUs.getIntervalHistogram());
    }

    double nearestHeld() {
        return (double) nearestFilled / nearestPlaces;
    }

    /** In microseconds for each client and second, while there was a standby. NaN if there was none. */
    double standbyCpu() {
        return (lastWithStandby.standbyCpu - first.standbyCpu)
                * 1e6
                / (lastWithStandby.clientSeconds - first.clientSeconds);
    }

    /** Null if the run had no standby. */
    Figures.@Nullable Standby standby() {
        DoubleSummaryStatistics inSync = standbyLagsMs.stream()
                .mapToDouble(lag -> lag)
                .filter(Double::isFinite)
                .summaryStatistics();
        return standbyLagsMs.isEmpty()
                ? null
                : new Figures.Standby(
                        (double) inSync.getCount() / standbyLagsMs.size(), inSync.getSum() / inSync.getCount());
    }

    private Sample sample(int second) {
        EngineChild.Progress engine = servers.progress();
        servers.checkAlive();
        Reading before = last;
        last = read(engine);
        double seconds = (last.atNs - before.atNs) / 1e9;
        if (engine.tickWork().length > 0) {
            Histogram tickWork = Histogram.decodeFromByteBuffer(ByteBuffer.wrap(engine.tickWork()), 0);
            tickWork.setEndTimeStamp(System.currentTimeMillis());
            tickWork.setStartTimeStamp(tickWork.getEndTimeStamp() - (long) (seconds * 1000));
            add(Timing.ENGINE_TICK, tickWork);
        }
        RoleStatus status = servers.standbyStatus();
        if (status != null) {
            lastWithStandby = last;
            standbyLagsMs.add(status.role() == RoleStatus.Role.STANDBY ? status.lagNs() / 1e6 : Double.NaN);
        }
        collectLatencies();
        var sample = new Sample(
                second,
                last.tickHzSince(before),
                (last.kilobits - before.kilobits) / (last.clientSeconds - before.clientSeconds),
                latestP99Ms(Timing.FOREGROUND),
                latestP99Ms(Timing.RPC),
                (last.gatewayCpu - before.gatewayCpu) / seconds,
                (last.engineCpu - before.engineCpu) / seconds,
                (last.standbyCpu - before.standbyCpu) / seconds,
                (last.botCpu - before.botCpu) / seconds);
        samples.add(sample);
        return sample;
    }

    private Reading read(EngineChild.Progress engine) {
        double[] traffic = swarm.ask(bots -> {
            bots.tally();
            return new double[] {bots.meter().down.wireKilobits(), bots.meter().clientSeconds};
        });
        return new Reading(
                System.nanoTime(),
                engine.tick(),
                engine.atNs(),
                servers.gatewayCpuSeconds(),
                servers.engineCpuSeconds(),
                servers.standbyCpuSeconds(),
                Child.cpuSeconds(ProcessHandle.current()),
                traffic[0],
                traffic[1]);
    }

    /** Compares each full bot's foreground with its true nearest actors. Any delay in asking the engine counts against the bots. */
    private void checkNearest() {
        Map<Long, Set<Long>> foregrounds = swarm.ask(bots -> {
            Map<Long, Set<Long>> byViewer = new HashMap<>();
            bots.replicas().forEach((viewer, replica) -> {
                Set<Long> held = new HashSet<>();
                replica.forEachInForeground(actor -> held.add(actor.id()));
                byViewer.put(viewer, held);
            });
            return byViewer;
        });
        for (Nearest truth : servers.nearest(foregrounds.keySet())) {
            nearestPlaces += truth.places();
            nearestFilled += truth.filledBy(requireNonNull(foregrounds.get(truth.viewer())));
        }
    }

    private void add(Timing timing, Histogram interval) {
        requireNonNull(intervals.get(timing)).add(interval);
    }

    private double latestP99Ms(Timing timing) {
        List<Histogram> all = requireNonNull(intervals.get(timing));
        Histogram latest = all.get(all.size() - 1);
        return latest.getTotalCount() == 0 ? Double.NaN : latest.getValueAtPercentile(99) / 1000.0;
    }
}
