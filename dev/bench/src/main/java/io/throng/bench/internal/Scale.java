package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.failures;
import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.LoadFigures.FIELD;
import static io.throng.bench.internal.LoadFigures.FOREGROUND_P99;
import static io.throng.bench.internal.LoadFigures.GATEWAY_CPU;
import static io.throng.bench.internal.LoadFigures.KBPS;
import static io.throng.bench.internal.LoadFigures.WIRE;
import static io.throng.bench.internal.LoadFigures.cutOff;
import static io.throng.bench.internal.LoadFigures.engineTick;
import static io.throng.bench.internal.LoadFigures.extraKbps;
import static io.throng.bench.internal.LoadFigures.latency;
import static io.throng.bench.internal.LoadFigures.overField;
import static io.throng.bench.internal.LoadFigures.rate;
import static io.throng.bench.internal.LoadFigures.scenario;
import static io.throng.bench.internal.LoadFigures.tick;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import java.util.List;
import java.util.Locale;

/** The benchmarks of capacity, bad links and overload. */
final class Scale {
    private static final Job CAPACITY = Job.loadTest("--bots 2000 --full-bots 10");

    private Scale() {}

    /** Those that {@code --only scale} runs together. */
    static List<Section> sections() {
        return List.of(
                field(),
                mixedLinks(),
                huddle(),
                bareIo(),
                capacity(),
                goal(),
                overload("ipc"),
                overload("udp"),
                highScale(),
                tenThousand(),
                largeWorld(),
                highFidelity(),
                churn());
    }

    private static Section field() {
        return new Section(
                "field",
                "1,000 bots",
                tick(FIELD, 29.5),
                rate(FIELD, "foreground", 28),
                Figure.of(KBPS, FIELD, WIRE),
                level("background"),
                level("midground"),
                level("foreground"),
                level("events"),
                level("overhead"),
                Figure.of("foreground latency p50, ms", FIELD, "/latencyMs/foreground/p50"),
                latency(FIELD, 60),
                Figure.of("RPC round trip p99, ms", FIELD, "/latencyMs/rpc/p99", atMost(70)),
                Figure.of("engine tick p50, ms", FIELD, "/engineTickMs/p50"),
                engineTick(FIELD, 3),
                Figure.of("join p99, s", FIELD, "/joinSeconds/p99", atMost(3)),
                Figure.of("gateway CPU, µs per client-second", FIELD, GATEWAY_CPU),
                failures(FIELD));
    }

    private static Section mixedLinks() {
        Job job = Job.loadTest(FIELD.arguments() + " --links mixed");
        return new Section(
                "mixed",
                "1,000 bots on mixed links",
                rate(job, "foreground", 28),
                overField("gateway CPU", job, GATEWAY_CPU, 1.15),
                overField("bandwidth", job, WIRE, 1.25),
                failures(job));
    }

    private static Section huddle() {
        Job job = scenario("huddle");
        return new Section(
                "huddle",
                "Huddle",
                extraKbps(job, 60),
                overField("gateway CPU", job, GATEWAY_CPU, 1.25),
                Figure.of("`nearestHeld`", job, "/nearestHeld", atLeast(0.8)),
                failures(job));
    }

    private static Section bareIo() {
        Job job = Job.loadTest("--bots 1500 --baseline");
        return new Section(
                "bare-io",
                "1,500 bots, beside bare I/O",
                rate(job, "foreground", 29),
                rate(job, "midground", 9.7),
                rate(job, "background", 1.95),
                Figure.of("datagrams a second per client", job, "/datagramsPerClientSecond", atMost(33)),
                Figure.of("gateway CPU, µs per client-second", job, GATEWAY_CPU),
                Figure.of("bare I/O, µs per client-second", job, "/cpuUsPerClientSecond/bareIo"),
                new Figure(
                        "gateway CPU over bare I/O",
                        atMost(1.25),
                        List.of(job),
                        results -> number(results.get(0), GATEWAY_CPU)
                                / number(results.get(0), "/cpuUsPerClientSecond/bareIo")),
                failures(job));
    }

    private static Section capacity() {
        return new Section(
                "capacity",
                "2,000 bots",
                tick(CAPACITY, 29.5),
                rate(CAPACITY, "foreground", 28),
                rate(CAPACITY, "midground", 9.5),
                rate(CAPACITY, "background", 1.9),
                Figure.of(KBPS, CAPACITY, WIRE, atMost(150)),
                latency(CAPACITY, 100),
                failures(CAPACITY));
    }

    private static Section goal() {
        Job job = Job.loadTest("--bots 2500 --full-bots 10");
        return new Section(
                "goal",
                "2,500 bots",
                tick(job, 29.5),
                rate(job, "foreground", 28),
                rate(job, "midground", 9.5),
                rate(job, "background", 1.9),
                Figure.of(KBPS, job, WIRE, atMost(130)),
                Figure.of("foreground latency p99, ms", job, FOREGROUND_P99),
                failures(job));
    }

    private static Section overload(String link) {
        Job job = Job.loadTest("--bots 4000 --full-bots 10 --engine-link " + link);
        return new Section(
                "overload-" + link,
                "4,000 bots, over " + link.toUpperCase(Locale.ROOT),
                rate(job, "foreground", 12),
                latency(job, 400),
                cutOff(job),
                failures(job));
    }

    private static Section highScale() {
        Job job = Job.loadTest("--profile high-scale --actors 5000 --bots 5000 --full-bots 10");
        return new Section(
                "high-scale",
                "High scale",
                tick(job, 9.8),
                rate(job, "foreground", 9.3),
                Figure.of(KBPS, job, WIRE),
                failures(job));
    }

    private static Section tenThousand() {
        Job job = Job.loadTest(
                "--bots 10000 --full-bots 10 --tick-hz 5 --foreground-hz 5 --midground-hz 1 --background-hz 1 --rank-hz 1");
        return new Section(
                "ten-thousand",
                "10,000 bots at 5 Hz",
                rate(job, "foreground", 4),
                rate(job, "background", 0.8),
                latency(job, 1000),
                Figure.of("gateway's peak resident memory, MB", job, "/rssMb/gateway", atMost(1200)),
                failures(job));
    }

    private static Section largeWorld() {
        Job job = Job.loadTest("--actors 100000 --bots 200 --budget-kbps 2000");
        return new Section(
                "large-world",
                "100,000 actors",
                tick(job, 29.5),
                rate(job, "background", 1.9),
                Figure.of(KBPS, job, WIRE, atMost(1200)),
                engineTick(job, 25),
                Figure.of("engine's peak resident memory, MB", job, "/rssMb/engine", atMost(1024)),
                Figure.of("gateway's peak resident memory, MB", job, "/rssMb/gateway", atMost(1024)),
                failures(job));
    }

    private static Section highFidelity() {
        Job job = Job.loadTest("--profile high-fidelity --bots 500");
        return new Section(
                "high-fidelity",
                "High fidelity",
                tick(job, 59),
                rate(job, "foreground", 58),
                Figure.of(KBPS, job, WIRE),
                failures(job));
    }

    private static Section churn() {
        Job job = Job.loadTest("--scenario churn --bots 500 --gateways 2 --loss 0.05 --delay 50ms --jitter 10ms");
        return new Section(
                "churn",
                "Churn",
                rate(job, "foreground", 26),
                latency(job, 400),
                Figure.of(KBPS + ", joins included", job, WIRE),
                Figure.of("join p99, s", job, "/joinSeconds/p99", atMost(4)),
                failures(job));
    }

    static Section udpLink() {
        Job job = Job.loadTest(CAPACITY.arguments() + " --engine-link udp");
        return new Section(
                "udp",
                "2,000 bots, with the engine link over UDP",
                rate(job, "foreground", 28),
                Figure.of("foreground latency p99, ms", job, FOREGROUND_P99),
                Figure.of("gateway CPU, µs per client-second", job, GATEWAY_CPU),
                Figure.of("engine CPU, µs per client-second", job, "/cpuUsPerClientSecond/engine"),
                cutOff(job),
                failures(job));
    }

    private static Figure level(String level) {
        return Figure.of("of that, " + level, FIELD, "/kbpsByLevel/" + level);
    }
}
