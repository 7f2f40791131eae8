package io.throng.simulator.internal.run;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.hosting.GameGuard;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "scripts/simulate",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Plays random games under random faults on a simulated clock, and checks Throng's promises.")
public final class SimulateCommand implements Callable<Integer> {
    private static final long PROGRESS_EVERY_NS = 5_000_000_000L;

    @Option(names = "--seeds", paramLabel = "N", description = "How many games to play.")
    int seeds = 100;

    @Option(names = "--first-seed", paramLabel = "S", description = "The first game's seed. The rest count up from it.")
    long firstSeed = 1;

    @Spec
    @Nullable
    CommandSpec spec;

    private final LongFunction<Outcome> play;

    SimulateCommand() {
        this(Run::of);
    }

    /** {@code play} plays one seed. */
    SimulateCommand(LongFunction<Outcome> play) {
        this.play = play;
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new SimulateCommand()).execute(args));
    }

    @Override
    public Integer call() {
        CommandLine command = requireNonNull(spec).commandLine();
        PrintWriter out = command.getOut();
        PrintWriter err = command.getErr();
        if (seeds < 1 || seeds > 10_000_000) {
            throw new CommandLine.ParameterException(command, "--seeds is " + seeds + "; use 1 to 10000000");
        }
        if (firstSeed < 0 || firstSeed > Long.MAX_VALUE - seeds) {
            throw new CommandLine.ParameterException(
                    command, "--first-seed is " + firstSeed + "; use 0 to " + (Long.MAX_VALUE - seeds));
        }
        // The faults are deliberate, so the warnings that they cause are noise.
        for (String module : List.of("engine", "link", "gateway", "client")) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.throng." + module, "error");
        }
        // Some handlers throw on purpose. Any other exception fails its seed, which prints it.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log." + GameGuard.class.getName(), "off");
        var summary = new Summary();
        long startNs = System.nanoTime();
        long progressNs = startNs;
        while (summary.seeds() < seeds) {
            Outcome outcome = play.apply(firstSeed + summary.seeds());
            summary.add(outcome);
            out.print(Summary.complaint(outcome));
            out.flush();
            long nowNs = System.nanoTime();
            if (nowNs - progressNs >= PROGRESS_EVERY_NS || summary.seeds() == seeds) {
                progressNs = nowNs;
                err.printf(
                        Locale.ROOT,
                        "%d of %d seeds played, %d failed, %.2f s a seed%n",
                        summary.seeds(),
                        seeds,
                        summary.failures(),
                        (nowNs - startNs) / 1e9 / summary.seeds());
                err.flush();
            }
        }
        out.print(summary.text());
        out.flush();
        return summary.failures() == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
