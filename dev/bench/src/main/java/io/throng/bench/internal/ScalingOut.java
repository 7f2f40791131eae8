package io.throng.bench.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/** The benchmarks of several threads and several machines, and the costs from which a deployment is sized. */
final class ScalingOut {
    private static final String GATEWAY_CPU = "/cpuUsPerClientSecond/gateway";
    private static final String LINK = "/link/kbpsPerProcess";

    private ScalingOut() {}

    static List<Section> sections() {
        return List.of(threads(), manyGateways(), sizing());
    }

    private static Section threads() {
        Job one = Job.loadTest("--bots 1000");
        Job four = Job.loadTest(one.arguments() + " --gateway-threads 4");
        return new Section(
                "threads",
                "Four gateway threads",
                Figure.comparing(
                        "link traffic over one thread's",
                        four,
                        one,
                        LINK,
                        (own, other) -> own / other,
                        Target.atMost(1.15)),
                Figure.comparing(
                        "gateway CPU over one thread's",
                        four,
                        one,
                        GATEWAY_CPU,
                        (own, other) -> own / other,
                        Target.atMost(1.25)),
                Figure.of("foreground updates, Hz", four, "/updateHz/foreground", Target.atLeast(28)),
                Figure.of("foreground latency p99, ms", four, "/latencyMs/foreground/p99"),
                Figure.failures(four));
    }

    private static Section manyGateways() {
        var job = new Job(Job.Kind.MANY_GATEWAYS, "");
        return new Section(
                "many-gateways",
                "16 stand-in gateways over UDP, with 10,000 players",
                Figure.of("tick, Hz", job, "/steady/tickHz", Target.atLeast(29.5)),
                Figure.of("ticks that the worst gateway gets, Hz", job, "/steady/fewestTicksHz", Target.atLeast(29.5)),
                Figure.of("its wait between ticks p99, ms", job, "/steady/gapMsP99"),
                Figure.of("engine's process, cores", job, "/steady/engineCores"),
                Figure.of(
                        "one stopped for 15 s: ticks that the worst other gets, Hz",
                        job,
                        "/oneStopped/fewestTicksHz",
                        Target.atLeast(29.5)),
                Figure.of("one stopped: that other's wait between ticks p99, ms", job, "/oneStopped/gapMsP99"),
                Figure.of("one stopped: the others' resynchronisations", job, "/oneStopped/resyncs", Target.ZERO),
                Figure.of(
                        "it wakes: ticks that the worst other gets, Hz",
                        job,
                        "/oneWaking/fewestTicksHz",
                        Target.atLeast(29.5)),
                Figure.of("it wakes: the others' resynchronisations", job, "/oneWaking/resyncs", Target.ZERO),
                Figure.of("all attach again at once: snapshots built", job, "/allAttaching/snapshots"),
                Figure.of("all attach again at once: tick, Hz", job, "/allAttaching/tickHz", Target.atLeast(29.5)),
                Figure.of("all attach again at once: longest tick, ms", job, "/allAttaching/tickMsMax"),
                Figure.of(
                        "10 s after the engine has stalled: ticks that the worst gateway gets, Hz",
                        job,
                        "/afterStall/fewestTicksHz",
                        Target.atLeast(29.5)),
                Figure.of(
                        "10 s after the engine has stalled: resynchronisations",
                        job,
                        "/afterStall/resyncs",
                        Target.ZERO));
    }

    /** Two runs of each world give the cost of a client, and what is left is the cost of the world. */
    private static Section sizing() {
        List<Figure> figures = new ArrayList<>(costs("10,000 actors", "--engine-link udp", 1000, 300));
        figures.addAll(costs(
                "100,000 actors at 10 Hz",
                "--engine-link udp --profile high-scale --actors 100000 --budget-kbps 2200 --full-bots 2",
                600,
                150));
        return new Section("sizing", "Costs for sizing", figures);
    }

    private static List<Figure> costs(String world, String flags, int more, int fewer) {
        Job many = Job.loadTest(flags + " --bots " + more);
        Job few = Job.loadTest(flags + " --bots " + fewer);
        DoubleBinaryOperator perClientUs = (ofMany, ofFew) -> (ofMany * more - ofFew * fewer) / (more - fewer);
        return Stream.of(
                        Figure.of(LoadFigures.KBPS, many, "/wireKbps/mean"),
                        Figure.of("link to one gateway, kbit/s", many, LINK),
                        Figure.comparing(
                                "gateway " + LoadFigures.CPU, many, few, GATEWAY_CPU, perClientUs, Target.NONE),
                        Figure.comparing(
                                "gateway CPU without clients, % of a core",
                                many,
                                few,
                                GATEWAY_CPU,
                                (ofMany, ofFew) -> (ofFew - perClientUs.applyAsDouble(ofMany, ofFew)) * fewer / 1e4,
                                Target.NONE),
                        Figure.failures(many))
                .map(figure -> LoadFigures.named(world, figure))
                .toList();
    }
}
