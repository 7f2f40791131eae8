package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.LoadFigures.FIELD;
import static io.throng.bench.internal.LoadFigures.QUIET;
import static io.throng.bench.internal.LoadFigures.perAddedClient;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The benchmarks of what one part costs: the engine, a gateway's memory, and a client. */
final class Parts {

    private Parts() {}

    static List<Section> sections() {
        return List.of(engine(), memory(), client(), cClient());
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

    private static Section cClient() {
        var job = new Job(Job.Kind.ONE_C_CLIENT, "");
        List<Figure> figures = new ArrayList<>(List.of(
                Figure.of("moving actors held", job, "/openssl/actors", atLeast(10_000)),
                Figure.of("received, kbit/s", job, "/openssl/plain/kbps"),
                Figure.of("the same loop with no client, % of a core", job, "/openssl/idlePercentOfCore"),
                Figure.of("without smoothing: allocator's peak, MB", job, "/openssl/plain/allocatedMb", atMost(10)),
                Figure.of("with smoothing: allocator's peak, MB", job, "/openssl/smoothed/allocatedMb", atMost(10)),
                Figure.of("a smoothed fill, median µs", job, "/openssl/fillUs/median", atMost(100)),
                Figure.of("a smoothed fill, mean µs", job, "/openssl/fillUs/mean", atMost(100)),
                Figure.of("a smoothed fill, p99 µs", job, "/openssl/fillUs/p99")));
        for (String library : List.of("OpenSSL", "mbedTLS")) {
            String at = "/" + library.toLowerCase(Locale.ROOT);
            String plain = library + ", without smoothing: ";
            String smoothed = library + ", with smoothing: ";
            figures.addAll(List.of(
                    Figure.of(plain + "whole process, % of a core", job, at + "/plain/percentOfCore", atMost(1)),
                    Figure.of(plain + "added by the client, % of a core", job, at + "/plain/addedPercentOfCore"),
                    Figure.of(plain + "resident growth, MB", job, at + "/plain/residentMb", atMost(10)),
                    Figure.of(smoothed + "whole process, % of a core", job, at + "/smoothed/percentOfCore"),
                    Figure.of(smoothed + "resident growth, MB", job, at + "/smoothed/residentMb", atMost(10))));
        }
        return new Section("c-client", "One C client", figures.toArray(Figure[]::new));
    }
}
