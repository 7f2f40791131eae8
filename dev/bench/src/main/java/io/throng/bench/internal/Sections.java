package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.comparing;
import static io.throng.bench.internal.Figure.failures;
import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.Rows.FIELD;
import static io.throng.bench.internal.Rows.FOREGROUND_P99;
import static io.throng.bench.internal.Rows.GATEWAY_CPU;
import static io.throng.bench.internal.Rows.WIRE;
import static io.throng.bench.internal.Rows.cutOff;
import static io.throng.bench.internal.Rows.engineTick;
import static io.throng.bench.internal.Rows.extraKbps;
import static io.throng.bench.internal.Rows.latency;
import static io.throng.bench.internal.Rows.rate;
import static io.throng.bench.internal.Rows.scenario;
import static io.throng.bench.internal.Rows.tick;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Every benchmark, with its targets. Those of capacity and overload are in {@link ScaleSections}. */
final class Sections {
    static final String PEER = "peer";
    static final String KBPS = "kbit/s per client";
    static final String CPU = "CPU for each added client-second, µs";

    private static final Job QUIET = Job.loadTest("--actors 10000 --bots 300");

    private Sections() {}

    static List<Section> all() {
        List<Section> all = new ArrayList<>(ScaleSections.all());
        all.addAll(List.of(
                udpLink(),
                engine(),
                memory(),
                client(),
                peer(),
                traces(),
                concert(),
                battle(),
                replay(),
                loss(),
                narrowLink(),
                rogues(),
                failover()));
        return all;
    }

    private static Section udpLink() {
        Job job = Job.loadTest(ScaleSections.CAPACITY.arguments() + " --engine-link udp");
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

    private static Section engine() {
        var job = new Job(Job.Kind.ENGINE_ALONE, "");
        return new Section(
                "engine",
                "The engine alone",
                Figure.of("20,000 connections: tick, Hz", job, "/steps/20000/tickHz", atLeast(29.5)),
                Figure.of("20,000 connections: work per tick p50, ms", job, "/steps/20000/tickMsP50"),
                Figure.of("20,000 connections: RPC round trip p99, ms", job, "/steps/20000/rpcMsP99"),
                Figure.of("most connections held, in steps of 10,000", job, "/held"),
                Figure.of("a step past that: tick, Hz", job, "/past/tickHz"),
                Figure.of("a step past that: share of writes applied", job, "/past/writeShare"),
                Figure.of("a step past that: RPC round trip p99, ms", job, "/past/rpcMsP99"),
                Figure.of("a step past that: resynchronisations", job, "/past/resyncs"));
    }

    private static Section memory() {
        var recorded = new Job(Job.Kind.ALLOCATION, QUIET.arguments());
        return new Section(
                "memory",
                "Memory",
                perAddedClient(
                        "gateway memory for each added client, kB",
                        atMost(64),
                        FIELD,
                        QUIET,
                        result -> 1048.576 * number(result, "/gatewayMemoryMb/after")),
                Figure.of("allocated per tick by the JDK's cipher and socket, kB", recorded, "/jdkKbPerTick"),
                Figure.of(
                        "allocated per tick by the rest of the gateway, kB",
                        recorded,
                        "/gatewayKbPerTick",
                        Target.ZERO),
                Figure.of(
                        "allocated per tick by the engine and the game, kB",
                        recorded,
                        "/engineKbPerTick",
                        Target.ZERO));
    }

    private static Section client() {
        var job = new Job(Job.Kind.ONE_CLIENT, "");
        return new Section(
                "client",
                "One Java client",
                Figure.of("CPU of its thread, % of a core", job, "/percentOfCore", atMost(2)),
                Figure.of("updates applied a second", job, "/updatesPerSecond"));
    }

    /** Throng runs with few clients here, because on a saturated machine each added client would look cheaper than it is. */
    private static Section peer() {
        List<Figure> figures = new ArrayList<>(List.of(
                Figure.of("Throng: " + KBPS, QUIET, WIRE),
                Figure.of("Throng: foreground updates, Hz", QUIET, "/updateHz/foreground"),
                perAddedClient(
                        "Throng: " + CPU,
                        Target.NONE,
                        QUIET,
                        Job.loadTest("--actors 10000 --bots 100"),
                        result -> (number(result, GATEWAY_CPU) + number(result, "/cpuUsPerClientSecond/engine"))
                                * number(result, "/run/bots"))));
        for (String form : List.of("everything", "levels", "background")) {
            var job = new Job(Job.Kind.PEER, form);
            figures.add(Figure.of("Colyseus, " + form + ": " + KBPS, job, "/more/kbps"));
            figures.add(Figure.of("Colyseus, " + form + ": " + CPU, job, "/cpuUsPerAddedClientSecond"));
            figures.add(Figure.of("Colyseus, " + form + ": tick with the fewer clients, Hz", job, "/few/tickHz"));
        }
        return new Section(PEER, "Beside Colyseus", figures);
    }

    private static Section traces() {
        Job campus = Job.loadTest("--bots 300 --trace " + Job.TRACES + "/ucy-students001.txt");
        Job festival = Job.loadTest("--bots 300 --trace " + Job.TRACES + "/lyon-topview-2e.txt --trace-fps 30");
        return new Section(
                "traces",
                "Recorded crowds",
                Figure.of("field: " + KBPS, QUIET, WIRE),
                Figure.of("campus: " + KBPS, campus, WIRE),
                Figure.of("festival: " + KBPS, festival, WIRE),
                named("campus", failures(campus)),
                named("festival", failures(festival)));
    }

    private static Section concert() {
        Job job = scenario("concert");
        return new Section(
                "concert",
                "Concert",
                tick(job, 29.5),
                rate(job, "foreground", 27),
                extraKbps(job, 80),
                Figure.of(
                        "longest until a full bot shows a whole wave, s", job, "/concert/emoteSeconds/max", atMost(1)),
                failures(job));
    }

    private static Section battle() {
        Job job = scenario("battle");
        return new Section(
                "battle",
                "Battle",
                tick(job, 29.5),
                rate(job, "foreground", 27),
                extraKbps(job, 100),
                engineTick(job, 10),
                Figure.of("shots checked a second", job, "/battle/shots"),
                failures(job));
    }

    private static Section replay() {
        Job job = Job.loadTest("--scenario replay --bots 500 --loss 0.05 --delay 50ms");
        return new Section(
                "replay",
                "Replays",
                rate(job, "foreground", 25),
                Figure.of("the file, bytes", job, "/replay/fileBytes", atLeast(1_000_000)),
                Figure.of("until the last bot has it, s", job, "/replay/deliverySeconds", atMost(20)),
                Figure.of("file bytes from the engine", job, "/replay/engineBytesSent"),
                Figure.of("file bytes for the second play", job, "/replay/secondPlayBytes", Target.ZERO),
                Figure.of("skew, ms", job, "/replay/skewMs", atMost(50)),
                failures(job));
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

    private static Figure perAddedClient(
            String label, Target target, Job more, Job fewer, ToDoubleFunction<JsonNode> total) {
        return new Figure(
                label,
                target,
                List.of(more, fewer),
                results -> (total.applyAsDouble(results.get(0)) - total.applyAsDouble(results.get(1)))
                        / (number(results.get(0), "/run/bots") - number(results.get(1), "/run/bots")));
    }

    private static Figure named(String run, Figure figure) {
        return new Figure(run + ": " + figure.label(), figure.target(), figure.jobs(), figure.value());
    }
}
