package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.comparing;
import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.engine.internal.counters.EngineCounter;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The runs and the figures that several benchmarks share. */
final class LoadFigures {
    static final String KBPS = "kbit/s per client";
    static final String CPU = "CPU for each added client-second, µs";

    // Places in summary.json.
    static final String WIRE = "/wireKbps/mean";
    static final String GATEWAY_CPU = "/cpuUsPerClientSecond/gateway";
    static final String FOREGROUND_P99 = "/latencyMs/foreground/p99";

    /** The run that others are compared with. */
    static final Job FIELD = Job.loadTest("--bots 1000");

    static final Job QUIET = Job.loadTest("--actors 10000 --bots 300");

    private LoadFigures() {}

    static Job scenario(String name) {
        return Job.loadTest("--scenario " + name + " " + FIELD.arguments());
    }

    static Figure tick(Job job, double least) {
        return Figure.of("tick, Hz", job, "/tickHz", atLeast(least));
    }

    static Figure rate(Job job, String level, double least) {
        return Figure.of(level + " updates, Hz", job, "/updateHz/" + level, atLeast(least));
    }

    static Figure engineTick(Job job, double most) {
        return Figure.of("engine tick p99, ms", job, "/engineTickMs/p99", atMost(most));
    }

    static Figure extraKbps(Job job, double most) {
        return comparing("kbit/s more than `field`", job, FIELD, WIRE, (own, field) -> own - field, atMost(most));
    }

    static Figure latency(Job job, double mostMs) {
        return Figure.of("foreground latency p99, ms", job, FOREGROUND_P99, atMost(mostMs));
    }

    static Figure overField(String label, Job job, String pointer, double most) {
        return comparing(label + " over `field`'s", job, FIELD, pointer, (own, field) -> own / field, atMost(most));
    }

    /** A report leaves out the counters that stayed at zero. */
    static Figure cutOff(Job job) {
        return new Figure("times that a gateway was cut off", Target.ZERO, List.of(job), results -> {
            JsonNode counters = results.get(0).path("counters");
            return counters.isObject()
                    ? counters.path("engine." + EngineCounter.GATEWAYS_CUT_OFF.label())
                            .asDouble(0)
                    : Double.NaN;
        });
    }

    static Figure perAddedClient(String label, Target target, Job more, Job fewer, ToDoubleFunction<JsonNode> total) {
        return new Figure(
                label,
                target,
                List.of(more, fewer),
                results -> (total.applyAsDouble(results.get(0)) - total.applyAsDouble(results.get(1)))
                        / (number(results.get(0), "/run/bots") - number(results.get(1), "/run/bots")));
    }

    static Figure named(String run, Figure figure) {
        return new Figure(run + ": " + figure.label(), figure.target(), figure.jobs(), figure.value());
    }
}
