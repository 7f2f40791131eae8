package io.throng.bench.internal;

import static io.throng.bench.internal.Figure.failures;
import static io.throng.bench.internal.LoadFigures.engineTick;
import static io.throng.bench.internal.LoadFigures.extraKbps;
import static io.throng.bench.internal.LoadFigures.rate;
import static io.throng.bench.internal.LoadFigures.scenario;
import static io.throng.bench.internal.LoadFigures.tick;
import static io.throng.bench.internal.Target.atLeast;
import static io.throng.bench.internal.Target.atMost;

import java.util.List;

/** The benchmarks of the features that events use. */
final class Scenarios {

    private Scenarios() {}

    static List<Section> sections() {
        return List.of(concert(), battle(), replay());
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
}
