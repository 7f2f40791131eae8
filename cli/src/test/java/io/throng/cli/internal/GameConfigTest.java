package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A game's own settings, from the file, the environment and flags. */
class GameConfigTest {
    private static final String TABLE = "[game]\njar = 'my game.jar'\n";
    private static final String SOURCE = """
            import io.throng.model.*;
            import java.nio.file.Path;
            import java.time.Duration;
            import java.util.*;
            public class %s implements GameMode {
                enum Pace { SLOW, SUDDEN_DEATH }
                record Rules(int lives, int maxLives, double gravity, boolean hints, String title, Duration roundTime,
                        Pace pace, List<String> topics, Optional<Path> questions, Secret dbPassword) {
                    Rules {
                        if (lives < 1) throw new IllegalArgumentException("give 1 or more");
                        if (lives > maxLives) throw new IllegalArgumentException("too many lives");
                        if (dbPassword.reveal().contains(" ")) throw new IllegalArgumentException(dbPassword.reveal() + " has a space");
                    }
                }
                public void declare(ActorTypes types) {}
                public Optional<Record> defaultSettings() {
                    return Optional.of(new Rules(3, 9, 9.8, false, "Quiz", Duration.ofMillis(1500), Pace.SLOW, List.of(),
                            Optional.empty(), Secret.of("")));
                }
                public void start(ServerWorld world) {
                    Rules rules = world.settings(Rules.class);
                    System.out.println(rules + " " + rules.dbPassword().reveal().length());
                    world.gauge("lives", "Lives at the start.").set(rules.lives());
                }
            }""";

    @TempDir
    static Path folder = Path.of("");

    private final Map<String, String> environment = new HashMap<>();
    private final Path file = folder.resolve("throng.toml");
    private StringWriter out = new StringWriter();
    private StringWriter err = new StringWriter();

    @BeforeAll
    static void buildGame() throws IOException {
        Jars.build(folder, System.getProperty("java.class.path"), Map.of("Quiz", SOURCE));
    }

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFileAndTheListingReadsBack() throws IOException {
        environment.putAll(Map.of(
                "THRONG_GAME_LIVES", "2",
                "THRONG_GAME_TOPICS", "art, maps",
                "THRONG_GAME_HINTS", "",
                "THRONG_GAME_MODE", "Quiz"));
        String text = TABLE + "lives = 1\ntopics = ['a']\nhints = true\npace = 'SUDDEN_DEATH'\nquestions = 'q.csv'";

        List<String> first = list(text, "up", "--set", "lives=4", "--set", "title=a=\"b\"");

        assertThat(first)
                .endsWith(
                        "[game]",
                        "jar = \"" + folder.resolve("my game.jar") + "\" # " + file + ", line 2",
                        "lives = 4 # --set",
                        "max-lives = 9 # default",
                        "gravity = 9.8 # default",
                        "hints = true # " + file + ", line 5",
                        "title = \"a=\\\"b\\\"\" # --set",
                        "round-time = \"1.5s\" # default",
                        "pace = \"sudden-death\" # " + file + ", line 6",
                        "topics = [\"art\", \"maps\"] # THRONG_GAME_TOPICS",
                        "questions = \"" + folder.resolve("q.csv") + "\" # " + file + ", line 7",
                        "# db-password is secret # default");
        environment.clear();
        assertThat(withoutOrigins(list(out.toString(), "up"))).isEqualTo(withoutOrigins(first));
    }

    @Test
    void aFlagRepeatsForAListAndEmptiesItWithNoValue() throws IOException {
        String text = TABLE + "topics = ['a']";

        assertThat(list(text, "engine", "--set", "topics=b,c", "--set", "topics=d"))
                .contains("topics = [\"b,c\", \"d\"] # --set");
        assertThat(list(text, "engine", "--set", "topics=")).contains("topics = [] # --set");
    }

    @Test
    void aFileThatNamesTheJarAtTheTopStillOpensEvenWithoutTheJar() throws IOException {
        assertThat(list("game = 'my game.jar'", "up", "--set", "lives=2")).contains("lives = 2 # --set");
        assertThat(list("game = 'elsewhere.jar'", "up")).anyMatch(line -> line.startsWith("game = "));
        assertThat(complaint("[game]\njar = 'elsewhere.jar'\nlives = 2")).contains("line 2: cannot read --game");
        assertThat(complaint("game = 'my game.jar'\n[game]\nlives = 2")).contains("line 2: ", "as jar = ");
    }

    @Test
    void aGatewayNeedsNeitherTheJarNorToKnowTheKeys() throws IOException {
        environment.put("THRONG_GAME_DB_PASSWORD", "hunter2");

        assertThat(list("[game]\njar = 'elsewhere.jar'\nanything = 'hunter2'", "gateway"))
                .contains("# game.anything is for another command # " + file + ", line 3");
        assertThat(out + " " + err).doesNotContain("hunter2");
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            live = 5                    | game.live is not a setting; the nearest is lives
            roundTime = "5s"            | the nearest is round-time
            max-players = 5             | one of Throng's; move it above [game]
            lives = "many"              | game.lives has a bad value: 'many' is not a whole number
            lives = 1.5                 | '1.5' is not a whole number
            lives = 3000000000          | that fits an int
            lives = [1]                 | game.lives is [1]; use a number
            gravity = nan               | game.gravity has a bad value
            title = 1.10                | use text in quotes
            round-time = 5              | such as 50ms
            pace = "fast"               | not one of [slow, sudden-death]
            topics = [1]                | game.topics[0] is 1; use text in quotes
            lives = 0                   | the game refuses game.lives: give 1 or more
            db-password = 271828        | game.db-password is not text
            db-password = "271828 x"    | the game refuses game.db-password: (secret) has a space
            db-password = x271828       | not TOML
            """)
    void aMistakeIsRefusedWithItsKeyAndLine(String line, String problem) throws IOException {
        assertThat(complaint(TABLE + line + "\nhints = true\n"))
                .startsWith("throng: " + file + ", line 3: ")
                .contains(problem)
                .doesNotContain("271828");
    }

    @Test
    void aMistakeElsewhereNamesItsSourceToo() throws IOException {
        assertThat(complaint(TABLE, "--set", "live=1")).contains("--set: game.live is not a setting; the nearest");
        assertThat(complaint(TABLE, "--set", "271828")).contains("KEY=VALUE").doesNotContain("271828");
        assertThat(complaint("", "--set", "lives=1")).contains("the game declares none");
        assertThat(complaint(TABLE + "lives = 5\nhints = true", "--set", "max-lives=4"))
                .endsWith(", line 3 and --set: the game refuses game.lives with game.max-lives: too many lives");

        environment.put("THRONG_GAME_LIVES", "x");
        assertThat(complaint(TABLE)).contains("THRONG_GAME_LIVES: game.lives has a bad value");
        environment.put("THRONG_GAME_LIVE", "1");
        assertThat(complaint(TABLE)).contains("THRONG_GAME_LIVE is not a setting; the nearest is THRONG_GAME_LIVES");
        assertThat(list("", "up")).doesNotContain("[game]");
        assertThat(err.toString()).contains("THRONG_GAME_LIVE is ignored");
    }

    @ParameterizedTest
    @ValueSource(strings = {"up", "engine"})
    void aRunningGameHasItsSettingsAndItsLogHasNoSecret(String command) throws IOException {
        Files.writeString(
                file,
                "listen = '127.0.0.1:0'\nwarm-up = '0s'\ncheckpoint = 'off'\naeron-dir = 'link'\n" + TABLE
                        + "lives = 5\ndb-password = 'hunter2'");

        try (var server = new Launched(folder, command, "--config", file.toString(), "--set", "title=Gala")) {
            assertThat(server.awaitRunning().get("/metrics")).contains("\ngame_lives 5.0\n");
            assertThat(server.output())
                    .contains("title=Gala", "dbPassword=(secret)] 7")
                    .doesNotContain("hunter2");
        }
    }

    private static List<String> withoutOrigins(List<String> listing) {
        return listing.stream().map(line -> line.replaceAll(" # .*", "")).toList();
    }

    private List<String> list(String text, String command, String... flags) throws IOException {
        assertThat(config(text, command, flags)).as(() -> err.toString()).isZero();
        return out.toString()
                .lines()
                .map(line -> line.replaceAll(" +# ", " # "))
                .toList();
    }

    private String complaint(String text, String... flags) throws IOException {
        assertThat(config(text, "up", flags)).isOne();
        assertThat(err.toString().lines()).hasSize(1);
        return err.toString().strip();
    }

    private int config(String text, String command, String... flags) throws IOException {
        environment.put("THRONG_CONFIG", Files.writeString(file, text).toString());
        out = new StringWriter();
        err = new StringWriter();
        String[] line = new String[flags.length + 2];
        line[0] = "config";
        line[1] = command;
        System.arraycopy(flags, 0, line, 2, flags.length);
        return Throng.commandLine(environment)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(line);
    }
}
