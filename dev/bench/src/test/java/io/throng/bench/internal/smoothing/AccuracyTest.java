package io.throng.bench.internal.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.throng.arena.Player;
import io.throng.client.Crowd;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.testkit.internal.network.Conditions;
import io.throng.testkit.internal.sim.SimClient;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

/** Measures how far smoothed actors are from where they were, and prints the table that the docs give. */
class AccuracyTest {
    private static final int VIEWERS = 4;
    private static final int MAX_TRIP_MS = 80;

    /** One look at an actor that a client moves, with its error for each trip time in milliseconds that its moves might have had. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Look(String kind, double[] metres) {}

    @Test
    void actorsAreWithinTheirLimitsAtTheirDelays() {
        var conditions = Boolean.getBoolean("smoothing.lossy")
                ? new Conditions(0.05, 50_000_000, 10_000_000, 0)
                : Conditions.PERFECT;
        var field = new Field(16, conditions);
        Map<String, Histogram> errorsMm = new TreeMap<>();
        Map<String, Histogram> delaysMs = new TreeMap<>();

        List<Look> looks = new ArrayList<>();
        for (int frame = 0; frame < 1500; frame++) {
            field.frame();
            for (SimClient viewer : field.clients.subList(0, VIEWERS)) {
                Crowd crowd = viewer.client().crowd();
                double time = viewer.client().world().time();
                for (int index = 0; frame > 250 && frame % 7 == 0 && index < crowd.count(); index++) {
                    MorpheusActor actor = crowd.actor(index);
                    if (!actor.hasAuthority()) {
                        String kind = (actor instanceof Player ? "client " : "engine ") + actor.level();
                        double shown = crowd.shownTime(actor, time);
                        Vector3 drawn = crowd.pose(actor, time).position();
                        if (actor instanceof Player) {
                            double[] metres = IntStream.range(0, MAX_TRIP_MS)
                                    .mapToDouble(ms -> drawn.distanceTo(field.truth(actor.id(), shown - ms / 1000.0)))
                                    .toArray();
                            looks.add(new Look(kind, metres));
                        } else {
                            record(errorsMm, kind, drawn.distanceTo(field.truth(actor.id(), shown)));
                        }
                        delaysMs.computeIfAbsent(kind, unused -> new Histogram(3))
                                .recordValue(Math.round(1000 * (time - shown)));
                    }
                }
            }
        }

        // A move cannot be drawn before it has reached a tick. That trip is one time for all the looks at all the
        // writers.
        int tripMs = IntStream.range(0, MAX_TRIP_MS)
                .boxed()
                .min(Comparator.comparingDouble(ms ->
                        looks.stream().mapToDouble(look -> look.metres[ms]).sum()))
                .orElseThrow();
        looks.forEach(look -> record(errorsMm, look.kind, look.metres[tripMs]));
        System.out.printf("clients' moves take %d ms to reach a tick%n", tripMs);
        errorsMm.forEach((kind, errors) -> System.out.printf(
                "%-18s error p99 %4d mm, delay p50 %3d ms, p90 %3d ms, p99 %3d ms (%d looks)%n",
                kind,
                errors.getValueAtPercentile(99),
                delaysMs.get(kind).getValueAtPercentile(50),
                delaysMs.get(kind).getValueAtPercentile(90),
                delaysMs.get(kind).getValueAtPercentile(99),
                errors.getTotalCount()));
        assumeTrue(conditions.equals(Conditions.PERFECT), "the limits are for a clean link");
        assertThat(errorsMm.get("client FOREGROUND").getValueAtPercentile(99)).isLessThanOrEqualTo(30);
        assertThat(tripMs).as("these clients move just after a tick").isBetween(30, 45);
        Map.of("FOREGROUND", List.of(20, 100), "MIDGROUND", List.of(100, 200), "BACKGROUND", List.of(600, 650))
                .forEach((level, limits) -> {
                    assertThat(errorsMm.get("engine " + level).getValueAtPercentile(99))
                            .as(level)
                            .isLessThanOrEqualTo(limits.get(0));
                    assertThat(delaysMs.get("engine " + level).getValueAtPercentile(50))
                            .as(level)
                            .isLessThanOrEqualTo(limits.get(1));
                });
    }

    private static void record(Map<String, Histogram> errorsMm, String kind, double metres) {
        errorsMm.computeIfAbsent(kind, unused -> new Histogram(3)).recordValue(Math.round(1000 * metres));
    }
}
