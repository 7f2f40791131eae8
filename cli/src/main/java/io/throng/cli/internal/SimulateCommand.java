package io.throng.cli.internal;

import io.throng.model.internal.settings.Check;
import io.throng.model.internal.settings.SetupException;
import io.throng.simulator.internal.run.Outcome;
import io.throng.simulator.internal.run.Run;
import io.throng.simulator.internal.run.Summary;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Plays random games under random faults on a simulated clock, and checks Throng's promises.")
final class SimulateCommand extends Subcommand {
    private static final long PROGRESS_EVERY_NS = 5_000_000_000L;

    @Option(names = "--seeds", paramLabel = "N", description = "How many games to play.")
    int seeds = 100;

    @Option(names = "--first-seed", paramLabel = "S", description = "The first game's seed. The rest count up from it.")
    long firstSeed = 1;

    private final LongFunction<Outcome> play;

    SimulateCommand() {
        this(Run::of);
    }

    /** {@code play} plays one seed. */
    SimulateCommand(LongFunction<Outcome> play) {
        this.play = play;
    }

    @Override
    public Integer call() {
        Check.range("--seeds", seeds, 1, 10_000_000);
        if (firstSeed < 0 || firstSeed > Long.MAX_VALUE - seeds) {
            throw new SetupException("--first-seed is " + firstSeed + "; use 0 to " + (Long.MAX_VALUE - seeds));
        }
        // The faults are deliberate, so the warnings that they cause are noise.
        for (String module : List.of("engine", "gateway")) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.throng." + module, "error");
        }
        var summary = new Summary();
        long startNs = System.nanoTime();
        long progressNs = startNs;
        while (summary.seeds() < seeds) {
            Outcome outcome = play.apply(firstSeed + summary.seeds());
            summary.add(outcome);
            out().print(Summary.complaint(outcome));
            out().flush();
            long nowNs = System.nanoTime();
            if (nowNs - progressNs >= PROGRESS_EVERY_NS || summary.seeds() == seeds) {
                progressNs = nowNs;
                err().printf(
                                Locale.ROOT,
                                "%d of %d seeds played, %d failed, %.2f s a seed%n",
                                summary.seeds(),
                                seeds,
                                summary.failures(),
                                (nowNs - startNs) / 1e9 / summary.seeds());
                err().flush();
            }
        }
        out().print(summary.text());
        out().flush();
        return summary.failures() == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
