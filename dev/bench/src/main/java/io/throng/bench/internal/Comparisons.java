package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.failures;
import static io.throng.bench.internal.Figure.number;
import static io.throng.bench.internal.LoadFigures.CPU;
import static io.throng.bench.internal.LoadFigures.GATEWAY_CPU;
import static io.throng.bench.internal.LoadFigures.KBPS;
import static io.throng.bench.internal.LoadFigures.QUIET;
import static io.throng.bench.internal.LoadFigures.WIRE;
import static io.throng.bench.internal.LoadFigures.named;
import static io.throng.bench.internal.LoadFigures.perAddedClient;

import java.util.ArrayList;
import java.util.List;

/** The benchmarks that set {@code field} beside another server, and beside real crowds. */
final class Comparisons {
    static final String PEER = "peer";

    private Comparisons() {}

    static List<Section> sections() {
        return List.of(peer(), traces());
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
}
