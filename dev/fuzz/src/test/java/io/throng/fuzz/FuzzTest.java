package io.throng.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FuzzTest {
    /** Enough inputs for every target to reach its {@code briefRuns}. The surplus inputs are ignored. */
    private static final int ATTEMPTS = 300_000;

    @Test
    void everyTargetSurvivesItsMutations() throws IOException, InterruptedException {
        // Not a temporary folder, since a failing input is worth keeping.
        Path folder = Files.createTempDirectory(Path.of("target"), "fuzz-");
        for (Targets target : Targets.values()) {
            assertThat(Campaign.writeSeeds(target, folder)).isBetween(1, target.briefRuns / 5);
        }

        Process jazzer = Campaign.start(
                JazzerEntry.BRIEF,
                folder,
                List.of("-XX:TieredStopAtLevel=1"),
                List.of("-seed=1", "-runs=" + ATTEMPTS, "--trace=cov"));
        try {
            assertThat(jazzer.waitFor(10, TimeUnit.MINUTES))
                    .as("Jazzer has ended")
                    .isTrue();
        } finally {
            jazzer.destroyForcibly();
        }

        String log = Campaign.ending(folder.resolve("log"));
        assertThat(jazzer.exitValue()).as(log).isZero();
        for (Targets target : Targets.values()) {
            assertThat(log).contains(target.label() + " ran " + target.briefRuns + " inputs");
        }
        // Jazzer only warns of a class that it cannot instrument, and would then mutate blindly.
        assertThat(log).doesNotContain("Failed to instrument");
        assertThat(Campaign.summary(folder.resolve("log"))).containsPattern("cov: \\d{4,}");
    }

    static Stream<Path> findings() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/findings"))) {
            return files.sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("findings")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void anEarlierFindingIsHarmless(Path finding) throws IOException {
        byte[] input = Files.readAllBytes(finding);

        Targets.of(input).orElseThrow().oracle().verify(Targets.unmarked(input));
    }
}
