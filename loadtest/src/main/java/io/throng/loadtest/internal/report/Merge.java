package io.throng.loadtest.internal.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.throng.base.internal.text.SetupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Makes one report of those from several machines that drove one deployment at once. */
public final class Merge {
    /** Each rewriting of a log may round a time by a millisecond. */
    private static final long ROUNDING_MS = 10;

    private final List<Figures> all;

    private Merge(List<Figures> all) {
        this.all = all;
    }

    /** Timings come from the histograms together, counts are added, and averages are weighted by each report's bots. */
    public static Results of(List<Path> dirs) {
        List<Results> parts = dirs.stream().map(SavedReport::read).toList();
        refuseRepeats(dirs, parts);
        Overlap.require(dirs, parts);
        boolean hasBothCounters = parts.stream().allMatch(part -> part.wholeRunCounters() != null);
        Map<Timing, List<Histogram>> intervals = new EnumMap<>(Timing.class);
        Map<String, Long> counters = new TreeMap<>();
        Map<String, Long> wholeRun = new TreeMap<>();
        List<String> failures = new ArrayList<>();
        Map<String, Object> run = new LinkedHashMap<>(parts.get(0).run());
        for (int i = 0; i < parts.size(); i++) {
            Results part = parts.get(i);
            Path dir = dirs.get(i);
            part.intervals()
                    .forEach((timing, some) -> intervals
                            .computeIfAbsent(timing, unused -> new ArrayList<>())
                            .addAll(some));
            part.counters().forEach((label, count) -> counters.merge(label, count, Long::sum));
            requireNonNullElse(part.wholeRunCounters(), part.counters())
                    .forEach((label, count) -> wholeRun.merge(label, count, Long::sum));
            part.failures().forEach(failure -> failures.add(dir + ": " + failure));
            run.replaceAll((flag, value) -> Objects.equals(value, part.run().get(flag)) ? value : "various");
        }
        Figures figures = new Merge(parts.stream().map(Results::figures).toList()).figures();
        run.put("bots", figures.bots().connected() - figures.bots().natives());
        run.put("fullBots", figures.bots().full());
        run.put("nativeBots", figures.bots().natives());
        run.put(
                "reports",
                parts.stream()
                        .mapToInt(part -> part.run().get("reports") instanceof Integer count ? count : 1)
                        .sum());
        run.remove(Overlap.SECONDS_KEY);
        Figures.Ticks shared = figures.deploymentTicks();
        if (shared != null && figures.targets() != null) {
            run.put(
                    Overlap.SECONDS_KEY,
                    Math.rint(10
                                    * (shared.last() - shared.first())
                                    / figures.targets().tickHz())
                            / 10);
        }
        return new Results(
                run,
                figures,
                intervals,
                List.of(),
                hasBothCounters ? counters : wholeRun,
                hasBothCounters ? wholeRun : null,
                failures);
    }

    /**
     * Every run has joins, and a copy or a merge of it keeps them. So two reports have a run in common if they have the same joins at
     * the same moment, whatever their folders are called.
     */
    private static void refuseRepeats(List<Path> dirs, List<Results> parts) {
        for (int i = 0; i < parts.size(); i++) {
            for (int earlier = 0; earlier < i; earlier++) {
                if (shareJoins(parts.get(earlier), parts.get(i))) {
                    throw new SetupException(
                            Text.printable(
                                    dirs.get(earlier) + " and " + dirs.get(i)
                                            + " hold the same run, whose bots would count twice; name each run once, by itself or in an earlier merge"));
                }
            }
        }
    }

    private static boolean shareJoins(Results one, Results other) {
        List<Histogram> theirs = other.intervals().getOrDefault(Timing.JOIN, List.of());
        return one.intervals().getOrDefault(Timing.JOIN, List.of()).stream()
                .filter(joins -> joins.getTotalCount() > 0)
                .anyMatch(joins -> theirs.stream()
                        .anyMatch(each -> Math.abs(each.getStartTimeStamp() - joins.getStartTimeStamp()) <= ROUNDING_MS
                                && each.equals(joins)));
    }

    private Figures figures() {
        return new Figures(
                (int) max(Figures::actors),
                (int) -max(each -> -each.actorsSeen()),
                new Figures.Held(
                        byFull(each -> each.held().foreground()),
                        byFull(each -> each.held().midground()),
                        byFull(each -> each.held().background())),
                byFull(Figures::nearestHeld),
                new Figures.Bots(
                        (int) sum(each -> each.bots().connected()),
                        (int) sum(each -> each.bots().full()),
                        (int) sum(each -> each.bots().natives()),
                        (int) sum(each -> each.bots().dropped()),
                        (int) sum(each -> each.bots().rogues()),
                        (int) sum(each -> each.bots().rogueReturns())),
                byBots(Figures::tickHz),
                new Figures.UpdateHz(
                        byFull(each -> each.updateHz().foreground()),
                        byFull(each -> each.updateHz().midground()),
                        byFull(each -> each.updateHz().background())),
                new Figures.UpdateHz(
                        byBots(each -> each.sentHz().foreground()),
                        byBots(each -> each.sentHz().midground()),
                        byBots(each -> each.sentHz().background())),
                byFull(Figures::packetsOnTime),
                all.stream().map(Figures::targets).distinct().count() == 1
                        ? all.get(0).targets()
                        : null,
                -max(each -> -each.measuredSeconds()),
                Overlap.sharedTicks(all),
                new Figures.WireKbps(
                        byBots(each -> each.wireKbps().mean()),
                        max(each -> each.wireKbps().max())),
                Figures.KbpsByLevel.of(
                        byFull(each -> each.kbpsByLevel().foreground()),
                        byFull(each -> each.kbpsByLevel().midground()),
                        byFull(each -> each.kbpsByLevel().background()),
                        byFull(each -> each.kbpsByLevel().events()),
                        byBots(each -> each.wireKbps().mean())),
                byBots(Figures::datagramsPerClientSecond),
                all.stream()
                        .map(Figures::link)
                        .filter(Objects::nonNull)
                        .max(Comparator.comparingDouble(Figures.Link::kbpsPerProcess))
                        .orElse(null),
                new Figures.Cpu(
                        byBots(each -> each.cpuUsPerClientSecond().gateway()),
                        byBots(each -> each.cpuUsPerClientSecond().engine()),
                        byBots(each -> each.cpuUsPerClientSecond().standby()),
                        byBots(each -> each.cpuUsPerClientSecond().bots()),
                        byBots(each -> each.cpuUsPerClientSecond().bareIo())),
                sum(each -> each.bots().natives()) == 0
                        ? null
                        : new Figures.Native(mean(
                                each -> requireNonNull(each.nativeBots()).corePercent(),
                                each -> each.bots().natives())),
                new Figures.Rss(
                        max(each -> each.rssMb().engine()),
                        max(each -> each.rssMb().gateway())),
                new Figures.Memory(
                        max(each -> each.gatewayMemoryMb().before()),
                        max(each -> each.gatewayMemoryMb().after())),
                all.stream().anyMatch(each -> each.mismatches() == null)
                        ? null
                        : Long.valueOf(sum(each -> requireNonNull(each.mismatches()))),
                calls(Figures::rpc),
                calls(Figures::clientRpc),
                all.stream().anyMatch(each -> each.bandwidth() == null)
                        ? null
                        : Bandwidth.mean(
                                all.stream()
                                        .map(each -> requireNonNull(each.bandwidth()))
                                        .toList(),
                                all.stream()
                                        .mapToDouble(each -> each.bots().full())
                                        .toArray(),
                                byBots(each -> each.wireKbps().mean())),
                null,
                null,
                null,
                null,
                null,
                null,
                null);
    }

    private long sum(ToLongFunction<Figures> figure) {
        return all.stream().mapToLong(figure).sum();
    }

    private double max(ToDoubleFunction<Figures> figure) {
        return all.stream().mapToDouble(figure).max().orElseThrow();
    }

    private double byBots(ToDoubleFunction<Figures> figure) {
        return mean(figure, each -> each.bots().connected());
    }

    private double byFull(ToDoubleFunction<Figures> figure) {
        return mean(figure, each -> each.bots().full());
    }

    private double mean(ToDoubleFunction<Figures> figure, ToLongFunction<Figures> weight) {
        return all.stream()
                        .filter(each -> weight.applyAsLong(each) > 0)
                        .mapToDouble(each -> figure.applyAsDouble(each) * weight.applyAsLong(each))
                        .sum()
                / sum(weight);
    }

    private Figures.@Nullable Rpc calls(Function<Figures, Figures.@Nullable Rpc> direction) {
        return all.stream().anyMatch(each -> direction.apply(each) == null)
                ? null
                : new Figures.Rpc(
                        sum(each -> requireNonNull(direction.apply(each)).sent()),
                        sum(each -> requireNonNull(direction.apply(each)).lost()),
                        sum(each -> requireNonNull(direction.apply(each)).duplicated()));
    }
}
