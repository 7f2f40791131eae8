package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code bin/throng}, with a script that stands in for Java. */
class LauncherTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "java version \"1.8.0_392\", 8",
        "openjdk version \"11.0.2\" 2019-01-15, 11",
        "openjdk version \"16-ea\", 16"
    })
    void anOldJavaGetsOneLineThatNamesTheVersionNeeded(String banner, int version) throws Exception {
        assertThat(launch(banner, 1))
                .singleElement()
                .asString()
                .contains("Java 17 or newer is needed", "is Java " + version + ";");
    }

    @Test
    void itFindsItsHomeThroughALinkAndKeepsArgumentsWhole() throws Exception {
        List<String> arguments = launch("openjdk version \"25\" 2025-09-16", 0);

        Path home = folder.toRealPath().resolve("my tools");
        assertThat(arguments)
                .containsExactly(
                        "@" + home.resolve("config/jvm.options"),
                        "@" + home.resolve("config/server.options"),
                        "-Xmx1g",
                        "*",
                        "-jar",
                        home.resolve("throng.jar").toString(),
                        "engine",
                        "--game",
                        "my game.jar");
    }

    private List<String> launch(String banner, int exitCode) throws IOException, InterruptedException {
        Path bin = Files.createDirectories(folder.resolve("my tools/bin"));
        Files.copy(Path.of("src/main/home/bin/throng"), bin.resolve("throng"));
        Files.createFile(bin.resolveSibling("throng.jar"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("my tools/bin/throng"));
        Path java = Files.writeString(bin.resolve("java"), """
                #!/bin/sh
                if [ "$1" = -version ]; then printf 'Picked up JAVA_TOOL_OPTIONS: -Dx\\n%s\\n' "$BANNER" >&2; else printf '%s\\n' "$@"; fi
                """);
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        var builder =
                new ProcessBuilder("sh", link.toString(), "engine", "--game", "my game.jar").redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        folder.resolve("my tools").toString(),
                        "BANNER",
                        banner,
                        "THRONG_JAVA_OPTS",
                        "-Xmx1g *"));
        Process process = builder.start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as("%s", lines).isEqualTo(exitCode);
        return lines;
    }
}
