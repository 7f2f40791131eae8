package io.throng.bench.internal;

/** The figures for handovers, takeovers and the cost of a standby. */
final class EngineChanges {
    private static final String BOTS = "--bots 500";
    private static final String FOREGROUND_P50 = "/latencyMs/foreground/p50";

    private EngineChanges() {}

    static Section section() {
        Job handover = Job.loadTest("--scenario handover " + BOTS);
        Job killed = Job.loadTest("--scenario takeover " + BOTS);
        Job stopped = Job.loadTest(killed.arguments() + " --fault stop");
        Job alone = Job.loadTest(BOTS);
        Job followed = Job.loadTest("--standby " + BOTS);
        return new Section(
                "takeover",
                "Changing the engine",
                LoadFigures.named("handover", gap(handover, 0.5)),
                LoadFigures.named("handover", Figure.failures(handover)),
                LoadFigures.named("killed", gap(killed, 1.5)),
                LoadFigures.named("killed", Figure.failures(killed)),
                LoadFigures.named("stopped", gap(stopped, 1.5)),
                LoadFigures.named("stopped", Figure.failures(stopped)),
                Figure.comparing(
                        "foreground latency p50 that a standby adds, ms",
                        followed,
                        alone,
                        FOREGROUND_P50,
                        (with, without) -> with - without,
                        Target.atMost(8)),
                Figure.comparing(
                        "engine CPU with a standby over that without",
                        followed,
                        alone,
                        "/cpuUsPerClientSecond/engine",
                        (with, without) -> with / without,
                        Target.NONE));
    }

    private static Figure gap(Job job, double mostSeconds) {
        return Figure.of(
                "longest gap between ticks, s", job, "/engineChange/gapSeconds/max", Target.atMost(mostSeconds));
    }
}
