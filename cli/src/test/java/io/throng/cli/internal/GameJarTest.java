package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.internal.settings.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameJarTest {
    private static final String GAME = "public class %s implements io.throng.model.GameMode {"
            + " public void declare(io.throng.model.ActorTypes types) {} }";

    @TempDir
    Path folder;

    @Test
    void theOneGameInAJarIsFound() throws IOException {
        Path jar = jar(Map.of("Chess", GAME, "Helper", "public class %s {}"));

        assertThat(GameJar.load(jar, null).getClass().getName()).isEqualTo("Chess");
    }

    @Test
    void severalGamesNeedAChoice() throws IOException {
        Path jar = jar(Map.of("Chess", GAME, "Go", GAME));

        assertThatThrownBy(() -> GameJar.load(jar, null))
                .hasMessageContaining("[Chess, Go]; choose one with --game-mode");
        assertThat(GameJar.load(jar, "Go").getClass().getName()).isEqualTo("Go");
    }

    @Test
    void aJarWithNoGameAndAFileThatIsNoJarAreRefused() throws IOException {
        Path jar = jar(Map.of("Helper", "public class %s {}"));

        assertThatThrownBy(() -> GameJar.load(jar, null))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("no public GameMode");
        assertThatThrownBy(() -> GameJar.load(folder.resolve("Helper.java"), null))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("as a jar");
    }

    private Path jar(Map<String, String> sources) throws IOException {
        String classes = folder.resolve("classes").toString();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = Files.writeString(
                    folder.resolve(source.getKey() + ".java"), source.getValue().formatted(source.getKey()));
            run("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, file.toString());
        }
        Path jar = folder.resolve("my game.jar");
        run("jar", "cf", jar.toString(), "-C", classes, ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
