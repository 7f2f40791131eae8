package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.comparing;
import static io.throng.bench.internal.Figure.failures;
import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.LoadFigures.FOREGROUND_P99;
import static io.throng.bench.internal.LoadFigures.KBPS;
import static io.throng.bench.internal.LoadFigures.QUIET;
import static io.throng.bench.internal.LoadFigures.WIRE;
import static io.throng.bench.internal.LoadFigures.latency;
import static io.throng.bench.internal.LoadFigures.named;
import static io.throng.bench.internal.LoadFigures.rate;
import static io.throng.bench.internal.LoadFigures.tick;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The benchmarks of bad links, bad clients and failing gateways. */
final class Faults {

    private Faults() {}

    static List<Section> sections() {
        return List.of(loss(), narrowLink(), rogues(), failover());
    }

    private static Section loss() {
        Job job = Job.loadTest(QUIET.arguments() + " --loss 0.2 --delay 100ms --jitter 30ms");
        return new Section(
                "loss", "A lossy link", rate(job, "foreground", 20), Figure.of(KBPS, job, WIRE), failures(job));
    }

    private static Section narrowLink() {
        Job job = Job.loadTest(QUIET.arguments() + " --link-kbps 128");
        return new Section(
                "narrow",
                "A narrow link",
                rate(job, "foreground", 25),
                rate(job, "midground", 1),
                rate(job, "background", 0.4),
                latency(job, 200),
                Figure.of("actors seen", job, "/actorsSeen", atLeast(10_000)),
                failures(job));
    }

    private static Section rogues() {
        List<Figure> figures = new ArrayList<>();
        for (String kind : List.of("flood", "deaf")) {
            Job job = Job.loadTest(QUIET.arguments() + " --rogues " + kind);
            Stream.of(
                            comparing(
                                    "the others' foreground p99 over a quiet run's",
                                    job,
                                    QUIET,
                                    FOREGROUND_P99,
                                    (own, quiet) -> own / quiet,
                                    atMost(1.25)),
                            new Figure(
                                    "growth of gateway memory, MB",
                                    Target.NONE,
                                    List.of(job),
                                    results -> number(results.get(0), "/gatewayMemoryMb/after")
                                            - number(results.get(0), "/gatewayMemoryMb/before")),
                            failures(job))
                    .forEach(figure -> figures.add(named(kind, figure)));
        }
        return new Section("rogues", "Bad clients", figures);
    }

    private static Section failover() {
        Job killed = Job.loadTest("--scenario failover --gateways 2 --bots 600");
        Job stopped = Job.loadTest(killed.arguments() + " --fault stop");
        return new Section(
                "failover",
                "Failover",
                Figure.of("killed: until a bot has resumed p99, s", killed, "/failover/resumeSeconds/p99", atMost(3)),
                named("killed", failures(killed)),
                named("stopped", tick(stopped, 29)),
                named("stopped", failures(stopped)));
    }
}
