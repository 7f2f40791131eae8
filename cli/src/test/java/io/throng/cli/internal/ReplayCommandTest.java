package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.replay.Recorder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayCommandTest {
    private static final String FIXTURE = "../sdk/replay/src/test/resources/version-1.replay";

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void infoSaysWhatAFileHolds() {
        assertThat(run("info", FIXTURE)).isZero();

        assertThat(out.toString())
                .contains("2 s: 21 frames at 10 Hz", "0.01 m, 8 bits", "2: 1 Knight, 1 Épée", "alive, health");
    }

    @Test
    void infoGivesTheFilesOwnVersion() {
        run("info", FIXTURE);
        run("info", FIXTURE.replace("version-1", "version-2"));

        assertThat(out.toString().lines()).containsSubsequence("Version     1", "Version     2");
    }

    @Test
    void exportHasARowForEachVisibleActorOnEachFrame() {
        assertThat(run("export", FIXTURE)).isZero();

        assertThat(out.toString().lines())
                .hasSize(1 + 21 + 6)
                .contains("10,1,0,\"Knight\",3,-1,0.5,90,-45,0,true,-10,0.25,\"Sir, \"\"A\"\"\",\"(1.0 1.0 2.5)\"")
                .endsWith("20,2,1,\"Épée\",7,8,9,0,0,0,,,,,");
    }

    @Test
    void aPlayersTextStaysText() throws IOException {
        var recorder = new Recorder();
        recorder.add("=1+1\n\u001b[2J", () -> new Pose(Vector3.ZERO, Rotation.NONE))
                .property("@x", () -> "-2+3");
        recorder.sample(0);
        String file = Files.write(
                        folder.resolve("odd"), recorder.stop().encode().file().toBytes())
                .toString();

        run("info", file);
        assertThat(out.toString()).contains("=1+1??[2J");
        run("export", file);

        assertThat(out.toString()).contains(",\"property.@x\"\n", ",\"'=1+1\n", ",\"'-2+3\"\n");
        assertThat(out.toString()).containsIgnoringCase("u001b[2J").doesNotContain("\u001b");
    }

    @Test
    void aBadFileIsOneLineWithItsReason() throws IOException {
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(Files.readAllBytes(Path.of(FIXTURE)), 40));

        assertThat(run("export", cut.toString())).isNotZero();
        assertThat(run("info", folder.resolve("none").toString())).isNotZero();

        assertThat(err.toString()).hasLineCount(2).contains("is truncated", "cannot read");
        assertThat(out.toString()).isEmpty();
    }

    private int run(String command, String file) {
        return Throng.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute("replay", command, file);
    }
}
