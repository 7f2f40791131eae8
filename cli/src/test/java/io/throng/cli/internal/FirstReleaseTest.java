package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game that was built against the first release, and the files that it and that release wrote. See the fixture's README. */
class FirstReleaseTest {
    private static final Path FIXTURE = Path.of("src/test/first-release");
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void itsJarRunsWithItsFilesAndSeesEveryValueThatItSawThen() throws IOException, ClassNotFoundException {
        copyServer();
        Path jar = folder.resolve("keep.jar");
        try (var up = new Launched(folder, "up", "--config", "throng.toml", "--listen", "127.0.0.1:0").awaitRunning();
                var game = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                var play = new Launched(
                        folder,
                        List.of(),
                        jar + File.pathSeparator + CLASS_PATH,
                        game.loadClass("keep.Play"),
                        "read",
                        up.address())) {
            assertThat(play.exitCode()).as(play.output()).isZero();
            assertThat(play.output().lines()).containsSubsequence(lines("printed.txt"));

            // The helper asks with the key that is in the usual place.
            Files.copy(
                    folder.resolve("admin.key"),
                    Files.createDirectories(folder.resolve(".throng")).resolve("admin.key"));
            assertThat(up.ask("/bans")).startsWith("200 ").contains("mallory");
            up.stop();
            assertThat(up.exitCode()).as(up.output()).isZero();
        }
        // A clean stop saves the world, so a value that had been dropped or changed would show here.
        assertThat(folder.resolve("gala.checkpoint")).hasSameBinaryContentAs(FIXTURE.resolve("server/gala.checkpoint"));
    }

    @Test
    void itsSourceCompiles() throws IOException {
        try (Stream<Path> files = Files.list(FIXTURE.resolve("source"))) {
            Stream<String> flags =
                    Stream.of("-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH, "-d", folder.toString());
            Jars.run(
                    "javac",
                    Stream.concat(flags, files.map(Path::toString).filter(name -> name.endsWith(".java")))
                            .toArray(String[]::new));
        }
        assertThat(folder.resolve("keep/Game.class")).exists();
    }

    @Test
    void everyMemberAndFlagThatItPromisedIsStillThere() throws IOException {
        List<String> today = Files.readAllLines(Path.of("../sdk/api.txt"));

        // A method that was abstract may have gained a body.
        assertThat(lines("api.txt"))
                .allMatch(line -> today.contains(line) || today.contains(line.replace(" abstract", "")));
    }

    @Test
    void itsSettingsHaveTheSameValues() throws IOException {
        copyServer();

        String listing =
                run("config", "up", "--config", folder.resolve("throng.toml").toString());

        assertThat(listing.replace(folder + File.separator, "").lines().map(line -> line.replaceFirst(" *#.*", "")))
                .containsAll(lines("config.txt"));
    }

    @Test
    void itsReplayExportsAsItDid() throws IOException {
        try (Stream<Path> files = Files.list(FIXTURE.resolve("server/recordings/server"))) {
            assertThat(run("replay", "export", files.findFirst().orElseThrow().toString())
                            .lines())
                    .containsExactlyElementsOf(lines("export.csv"));
        }
    }

    @Test
    void itsLoadTestsReportIsReadWithEveryFigure() throws IOException {
        assertThat(run("report", FIXTURE.resolve("report").toString(), "--out", folder.toString()))
                .contains("Speed: UNKNOWN", "Correctness: PASSED");

        var json = new ObjectMapper();
        JsonNode then = json.readTree(FIXTURE.resolve("report/summary.json").toFile());
        JsonNode now = json.readTree(folder.resolve("summary.json").toFile());
        assertThat(List.of(
                        "/actors",
                        "/held/midground",
                        "/tickHz",
                        "/updateHz",
                        "/wireKbps",
                        "/latencyMs/foreground",
                        "/latencyMs/rpc",
                        "/joinSeconds",
                        "/engineTickMs",
                        "/cpuUsPerClientSecond",
                        "/rpc",
                        "/bandwidth/byRpc",
                        "/counters"))
                .allSatisfy(key -> assertThat(now.requiredAt(key)).as(key).isEqualTo(then.requiredAt(key)));
        // Its counters cover its warm-up, so the page must not present them as the measurement's.
        assertThat(folder.resolve("report.html")).content().contains("For the whole run, with the warm-up.");
    }

    /** Git keeps no permissions, and a key file has to be private. */
    private void copyServer() throws IOException {
        Path server = FIXTURE.resolve("server");
        try (Stream<Path> files = Files.walk(server)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(server.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.setPosixFilePermissions(Files.copy(file, copy), PosixFilePermissions.fromString("rw-------"));
            }
        }
    }

    private static List<String> lines(String name) throws IOException {
        return Files.readAllLines(FIXTURE.resolve(name));
    }

    private static String run(String... arguments) {
        var printed = new StringWriter();
        var out = new PrintWriter(printed, true);
        assertThat(Throng.commandLine(Map.of()).setOut(out).setErr(out).execute(arguments))
                .as(printed::toString)
                .isZero();
        return printed.toString();
    }
}
