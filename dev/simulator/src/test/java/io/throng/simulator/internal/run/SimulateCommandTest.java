package io.throng.simulator.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.simulator.internal.stage.Violation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class SimulateCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void aBatchSaysHowFarItIsAndWhatItExercised() {
        assertThat(simulate(new SimulateCommand(), "--seeds 2 --first-seed 4")).isZero();

        assertThat(err.toString()).contains("2 of 2 seeds played, 0 failed");
        assertThat(out.toString())
                .contains("Actions:", "Faults:", "2 of 2 seeds passed")
                .containsPattern("values [1-9]");
    }

    @Test
    void aFailedSeedSaysHowToRepeatItAndFailsTheBatch() {
        Outcome passed = Run.of(4);
        var command = new SimulateCommand(seed -> new Outcome(
                seed,
                passed.setup(),
                0,
                0,
                passed.counts(),
                seed == 8 ? Optional.of(new Violation("roster", "an actor is missing")) : Optional.empty()));

        assertThat(simulate(command, "--seeds 3 --first-seed 7")).isOne();
        assertThat(out.toString())
                .contains("Seed 8 failed", "roster: an actor is missing", "2 of 3 seeds passed")
                .containsOnlyOnce("Repeat it with: ")
                .contains("scripts/simulate --seeds 1 --first-seed 8");
    }

    @ParameterizedTest
    @CsvSource({
        "--seeds 0, --seeds is 0; use 1 to",
        "--seeds many, 'many'",
        "--first-seed -1, --first-seed is -1; use 0 to",
        "--first-seed 9223372036854775807, --first-seed is 9223372036854775807; use 0 to"
    })
    void aBadFlagIsNamedFirstAndNothingRuns(String flags, String complaint) {
        assertThat(simulate(new SimulateCommand(), flags)).isNotZero();

        assertThat(err.toString().lines().findFirst().orElseThrow()).contains(complaint);
        assertThat(out.toString()).isEmpty();
    }

    private int simulate(SimulateCommand command, String flags) {
        return new CommandLine(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(flags.split(" ", -1));
    }
}
