package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.comparing;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import com.fasterxml.jackson.databind.JsonNode;
import io.throng.engine.internal.counters.EngineCounter;
import java.util.List;

/** The rows that several sections have. */
final class Rows {
    // Places in summary.json.
    static final String WIRE = "/wireKbps/mean";
    static final String GATEWAY_CPU = "/cpuUsPerClientSecond/gateway";
    static final String FOREGROUND_P99 = "/latencyMs/foreground/p99";

    /** The run that others are compared with. */
    static final Job FIELD = Job.loadTest("--bots 1000");

    private Rows() {}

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
}
