package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameJarTest {
    private static final String GAME = "public class %s implements io.throng.model.GameMode {"
            + " public void declare(io.throng.model.ActorTypes types) {} }";

    private String classPath = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    void theOneGameInAJarIsFound() throws IOException {
        Path jar = jar(Map.of("Chess", GAME, "Helper", "public class %s {}"));

        assertThat(GameJar.open(jar).games(null).get().getClass().getName()).isEqualTo("Chess");
    }

    @Test
    void severalGamesNeedAChoice() throws IOException {
        Path jar = jar(Map.of("Chess", GAME, "Go", GAME));

        assertThatThrownBy(() -> GameJar.open(jar).games(null).get())
                .hasMessageContaining("[Chess, Go]; choose one with --game-mode");
        assertThat(GameJar.open(jar).games("Go").get().getClass().getName()).isEqualTo("Go");
    }

    @Test
    void aJarWithNoGameAndAFileThatIsNoJarAreRefused() throws IOException {
        Path jar = jar(Map.of("Helper", "public class %s {}"));

        assertThatThrownBy(() -> GameJar.open(jar).games(null).get())
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("no public GameMode");
        assertThatThrownBy(() ->
                        GameJar.open(folder.resolve("Helper.java")).games(null).get())
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("as a jar");
    }

    @Test
    void aClassMayBeNamedWithoutItsPackageAndAWrongNameGetsTheRightOnes() throws IOException {
        GameJar jar = GameJar.open(jar(Map.of("Chess", "package board; " + GAME, "Go", GAME)));

        assertThat(jar.games("Chess").get().getClass().getName()).isEqualTo("board.Chess");
        assertThatThrownBy(() -> jar.games("Ludo")).hasMessageContaining("has [Go, board.Chess]; name one of those");
    }

    @Test
    void aJarThatLacksOneOfItsClassesIsRefusedWithIt() throws IOException {
        Path jar = jar(Map.of(
                "Chess",
                GAME.replace("{}", "{ types.add(Pawn.class, Pawn::new); }"),
                "Pawn",
                "public class %s extends io.throng.model.MorpheusActor {}"));
        Jars.run("jar", "cf", jar.toString(), "-C", folder.resolve("classes").toString(), "Chess.class");

        assertThatThrownBy(() -> GameJar.open(jar).games(null))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("ClassNotFoundException: Pawn");
    }

    @Test
    void aGameWithNoBotCannotBeLoadTested() throws IOException {
        GameJar jar = GameJar.open(jar(Map.of("Chess", GAME)));

        assertThatThrownBy(() -> jar.bots(null))
                .hasMessageContaining("no public Bot")
                .hasMessageContaining("io.throng.client.Bot");
    }

    @Test
    void aJarForALaterReleaseIsRefusedAndOneForAnEarlierRuns() throws IOException {
        Path jar = jar(Map.of("Chess", GAME));

        stamp(jar, "0.0.9");
        assertThat(GameJar.open(jar).games(null).get().getClass().getName()).isEqualTo("Chess");
        stamp(jar, "99.2.0");
        assertThatThrownBy(() -> GameJar.open(jar))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("99.2.0", Installation.version());
        stamp(jar, "${throng.version}");
        assertThatThrownBy(() -> GameJar.open(jar)).hasMessageContaining("use a release's number");
    }

    @Test
    void aJarThatDeclaresWithWhatThisReleaseLacksIsRefusedWithIt() throws IOException {
        Path other = folder.resolve("other");
        Path types = Files.writeString(
                folder.resolve("ActorTypes.java"),
                "package io.throng.model; public interface ActorTypes { void fly(int metres); }");
        Path mode = Files.writeString(
                folder.resolve("GameMode.java"),
                "package io.throng.model; public interface GameMode { void declare(ActorTypes types); }");
        Jars.run("javac", "-proc:none", "-d", other.toString(), types.toString(), mode.toString());
        classPath = other.toString();

        Path jar = jar(
                Map.of(
                        "Birds",
                        "import io.throng.model.*; public class %s implements GameMode { public void declare(ActorTypes types) { types.fly(1); } }"));

        assertThatThrownBy(() -> GameJar.open(jar).games(null))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("is not compatible", "ActorTypes.fly(int)");
    }

    @Test
    void aJarForALaterJavaIsRefusedAsThat() throws IOException {
        Path jar = jar(Map.of("Chess", GAME));
        Path chess = folder.resolve("classes/Chess.class");
        byte[] bytes = Files.readAllBytes(chess);
        bytes[7] = 120;
        Files.write(chess, bytes);
        Jars.run("jar", "uf", jar.toString(), "-C", folder.resolve("classes").toString(), ".");

        assertThatThrownBy(() -> GameJar.open(jar).games(null)).hasMessageContaining("compiled for a newer Java");
    }

    private void stamp(Path jar, String version) throws IOException {
        Path manifest = Files.writeString(folder.resolve("manifest"), "Throng-Version: " + version + "\n");
        Jars.run(
                "jar",
                "cfm",
                jar.toString(),
                manifest.toString(),
                "-C",
                folder.resolve("classes").toString(),
                ".");
    }

    private Path jar(Map<String, String> sources) throws IOException {
        return Jars.build(folder, classPath, sources);
    }
}
