package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewCommandTest {
    private final StringWriter said = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "my-game, my-game, mygame",
        "Café  Wars!, cafe-wars, cafewars",
        "2048, 2048, game2048",
        "class, class, gameclass",
        "java, java, gamejava",
        "<群衆>, game, game"
    })
    void anyFolderGivesNamesThatMavenAndJavaTake(String given, String name, String javaPackage) {
        assertThat(Starter.named(given)).isEqualTo(new Starter(name, javaPackage));
    }

    @Test
    void everySourceOfTheStarterIsWrittenUnderTheNewName() throws IOException {
        Path game = folder.resolve("deep/My Game");

        assertThat(run(game)).isZero();

        assertThat(filesIn(game.resolve("src")).stream().map(Path::getFileName))
                .containsExactlyInAnyOrderElementsOf(filesIn(Path.of("../examples/starter/src")).stream()
                        .map(Path::getFileName)
                        .toList());
        assertThat(game.resolve("src/main/java/mygame/Walker.java")).content().startsWith("package mygame;");
        assertThat(game.resolve("pom.xml"))
                .content()
                .contains("<artifactId>my-game<", ">" + Installation.version() + "<")
                .doesNotContain("@");
        assertThat(said.toString()).contains("throng up --game target/my-game.jar");
    }

    /** The tutorial runs another class with -Dexec.mainClass, which a plugin's own {@code mainClass} would override. */
    @Test
    void theClassThatMavenRunsIsAProperty() {
        String pom = Starter.named("a").files("1.0.0", folder.toUri()).get("pom.xml");

        assertThat(pom).contains("<exec.mainClass>a.Play<").doesNotContain("<mainClass>");
    }

    @Test
    void aRepositoryAtAnyPathIsAUrlInWellFormedXml() {
        String pom = Starter.named("a")
                .files("1.0.0", Path.of("/R&D <a>/${b}").toUri())
                .get("pom.xml");

        assertThat(pom).contains(">file:///R%26D%20%3Ca%3E/$%7Bb%7D<");
    }

    @Test
    void aFolderThatIsNotEmptyAndAFileAreLeftAlone() throws IOException {
        Path mine = Files.writeString(folder.resolve(".notes"), "mine");

        assertThat(run(folder)).isOne();
        assertThat(run(mine)).isOne();
        assertThat(run(mine.resolve("below"))).isOne();

        assertThat(said.toString().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("is not empty: it has .notes. Nothing was changed"),
                        line -> assertThat(line).contains("is not a folder. Nothing was changed"),
                        line -> assertThat(line).contains("cannot write to"));
        assertThat(filesIn(folder)).containsExactly(mine);
        assertThat(mine).hasContent("mine");
    }

    private int run(Path target) {
        var writer = new PrintWriter(said, true);
        return Throng.commandLine(Map.of()).setOut(writer).setErr(writer).execute("new", target.toString());
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }
}
