package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.OptionSpec;

class ConfigTest {
    private final Map<String, String> environment = new HashMap<>();
    private StringWriter out;
    private StringWriter err;

    @TempDir
    Path folder;

    @Test
    void aFlagBeatsAVariableWhichBeatsTheFile() throws IOException {
        String file =
                write("max-clients = 1\nmax-players = 1\nmax-boosted = 1\nspin = true\nguests = true\nno-web = true");
        environment.putAll(Map.of(
                "THRONG_MAX_CLIENTS", "2", "THRONG_MAX_PLAYERS", "2", "THRONG_SPIN", "false", "THRONG_NO_WEB", ""));

        assertThat(config("--config", file, "--max-clients", "3", "--guests=false"))
                .contains(
                        "max-clients = 3 # --max-clients",
                        "max-players = 2 # THRONG_MAX_PLAYERS",
                        "max-boosted = 1 # " + file + ", line 3",
                        "spin = false # THRONG_SPIN",
                        "guests = false # --guests",
                        "no-web = true # " + file + ", line 6",
                        "warm-up = \"10s\" # default",
                        "# tick-hz = 30 # from the profile",
                        "# game is not set");
    }

    @Test
    void anArbitersFolderIsRelativeToTheFileAndItsUrlsAreLeftAlone() throws IOException {
        assertThat(config("--config", write("arbiter = 'terms'")))
                .anyMatch(line -> line.startsWith("arbiter = [\"" + folder.resolve("terms") + "\"] #"));
        assertThat(config("--config", write("arbiter = ['http://a.invalid:1', 'https://[::1]:2/']")))
                .anyMatch(line -> line.startsWith("arbiter = [\"http://a.invalid:1\", \"https://[::1]:2/\"] #"));
    }

    @Test
    void aFollowersAddressesAreChecked() throws IOException {
        assertThat(run("config", "engine", "--config", write("standby = true\nlink = '127.0.0.1:1'")))
                .isOne();
        assertThat(err.toString()).contains("line 1", "add --engine");
    }

    @Test
    void aListIsReplacedWhole() throws IOException {
        environment.put(
                "THRONG_CONFIG", write("advertise = ['a.invalid:1', 'b.invalid:2']\norigin = ['https://a.invalid']"));
        assertThat(config()).anyMatch(line -> line.startsWith("advertise = [\"a.invalid:1\", \"b.invalid:2\"] #"));
        assertThat(config()).anyMatch(line -> line.startsWith("origin = [\"https://a.invalid\"] #"));

        environment.put("THRONG_ADVERTISE", "c.invalid:3, d.invalid:4");
        assertThat(config()).contains("advertise = [\"c.invalid:3\", \"d.invalid:4\"] # THRONG_ADVERTISE");
        assertThat(config("--advertise", "e.invalid:5")).contains("advertise = [\"e.invalid:5\"] # --advertise");
    }

    @ParameterizedTest
    @ValueSource(strings = {"up", "engine", "gateway"})
    void everyFlagIsListedAndTheListingReadsBack(String command) throws IOException {
        environment.putAll(Map.of(
                "THRONG_AERON_DIR", "a \"b\" \\ #c\t\u007f${user.home}",
                "THRONG_PROFILE", "HIGH-SCALE",
                "THRONG_MIDGROUND_CM", "16",
                "THRONG_WARM_UP", "1.5s",
                "THRONG_ENGINE", "a.invalid:1,[::1]:2",
                "THRONG_ORIGIN", "https://a.invalid,https://\u00e9\uD83D\uDE00.invalid"));
        List<String> first = config(command, "--spin");
        for (OptionSpec option : Throng.commandLine()
                .getSubcommands()
                .get(command)
                .getCommandSpec()
                .options()) {
            if (!List.of("--help", "--version", "--config", "--set").contains(option.longestName())) {
                assertThat(first).anyMatch(line -> line.matches("(# )?" + option.names()[0].substring(2) + " .*"));
            }
        }

        environment.clear();
        List<String> second = config(command, "--config", write(out.toString()));

        assertThat(entries(second))
                .isEqualTo(entries(first))
                .contains("spin = true")
                .allMatch(line -> line.matches("[ -~]+"));
    }

    @Test
    void aFileFromWindowsReadsTheSame() throws IOException {
        String file = write("\uFEFF# Ours\r\n\r\nworld = \"gala\" # tonight\r\nmax-players = 40_000\r\n");

        assertThat(config("--config", file))
                .contains("world = \"gala\" # " + file + ", line 3", "max-players = 40000 # " + file + ", line 4");
    }

    @Test
    void aPathIsRelativeToTheFileAndTokensUseIt() throws IOException {
        String file = write("key-file = 'keys/token.key'\nlisten = '127.0.0.1:9'");

        assertThat(run("token", "--config", file)).isZero();

        assertThat(config("--config", file).toString())
                .contains(folder.resolve("keys/token.key").toString())
                .doesNotContain(Files.readAllLines(folder.resolve("keys/token.key")));
    }

    @Test
    void oneFileServesEveryCommand() throws IOException {
        String file = write("drain-time = '5s'\nactors = 7");

        assertThat(entries(config("engine", "--config", file)))
                .containsOnlyOnce("actors = 7")
                .doesNotContain("drain-time = \"5s\"");
        assertThat(config("gateway", "--config", file))
                .contains(
                        "drain-time = \"5s\" # " + file + ", line 1",
                        "# actors is for another command # " + file + ", line 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            max-client = 5             | max-client is not a setting; the nearest is max-clients
            TICK_HZ = 5                | the nearest is tick-hz
            budget = 5                 | the nearest is budget-kbps
            config = "other.toml"      | config is not a setting
            [gateway]                  | gateway is a table
            max-clients = "many"       | max-clients has a bad value: 'many' is not an int
            max-clients = 1.5          | '1.5' is not an int
            max-clients = 1000000000000000005 | '1000000000000000005' is not an int
            max-clients = [5]          | use a number
            max-clients = 0            | --max-clients is 0; use 1 to 100000
            background-hz = 31         | use 1 to 30
            midground-cm = 3           | times 1, 2, 4, 8
            guests = "yes"             | use true or false
            world = 1.10               | use text in quotes
            world = "two words"        | 'two words' is not
            warm-up = 5                | such as 50ms
            drain-time = "soon"        | such as 50ms
            listen = "7470"            | write HOST:PORT
            admin = "7460"             | write HOST, HOST:PORT or off
            advertise = ["a"]          | write HOST:PORT
            profile = "huge"           | [standard, high-scale, high-fidelity]
            key-file = ""              | use a path
            world = gala               | not TOML
            spin = true                | not TOML (Duplicate key
            """)
    void aMistakeIsRefusedWithItsLine(String line, String problem) throws IOException {
        String file = write("# Ours\nspin = false\n" + line + "\n\nno-web = true\n");

        assertThat(run("config", "--config", file)).isOne();

        assertThat(out.toString()).isEmpty();
        assertThat(err.toString().lines())
                .singleElement()
                .asString()
                .startsWith("throng: " + file + ", line 3: ")
                .contains(problem);
    }

    @Test
    void aServerRefusesInTheSameWordsBeforeItMakesAnything() throws IOException {
        String file =
                write("admin = 'off'\naeron-dir = 'link'\nkey-file = 'key'\nlisten = '127.0.0.1:0'\ngateways = 0");

        assertThat(run("up", "--config", file)).isOne();

        assertThat(err.toString()).startsWith("throng: " + file + ", line 5: --gateways is 0");
        assertThat(folder.toFile().list()).containsExactly("throng.toml");
    }

    @Test
    void aBadVariableIsNamedAndAMisspeltOneIsPointedOut() {
        environment.putAll(Map.of("THRONG_MAX_CLIENT", "5", "THRONG_JAVA_OPTS", "-Xmx1g", "THRONG_SERVICE_HOST", "x"));
        assertThat(run("config")).isZero();
        assertThat(err.toString().lines())
                .singleElement()
                .asString()
                .contains("THRONG_MAX_CLIENT is not", "nearest is THRONG_MAX_CLIENTS");

        environment.put("THRONG_TICK_HZ", "0");
        assertThat(run("config")).isOne();
        assertThat(err.toString()).contains("throng: THRONG_TICK_HZ: --tick-hz is 0");
    }

    @Test
    void whatIsNoFileOfSettingsIsRefused() throws IOException {
        Path wide = Files.writeString(folder.resolve("wide.toml"), "spin = true", UTF_16);
        Map.of(wide, "is not UTF-8", folder.resolve("absent.toml"), "cannot read", folder, "cannot read")
                .forEach((file, problem) -> {
                    assertThat(run("config", "--config", file.toString())).isOne();
                    assertThat(err.toString()).contains(file.toString(), problem);
                });
        assertThat(run("config", "throng.toml")).isOne();
        assertThat(err.toString()).contains("--config FILE");
        assertThat(run("config", "gateway", "--actors", "5")).isEqualTo(2);
        assertThat(err.toString().lines()).singleElement().asString().contains("--actors");
    }

    private static List<String> entries(List<String> listing) {
        return listing.stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.substring(0, line.lastIndexOf(" # ")))
                .toList();
    }

    private List<String> config(String... arguments) {
        assertThat(run(Stream.concat(Stream.of("config"), Stream.of(arguments)).toArray(String[]::new)))
                .as(() -> err.toString())
                .isZero();
        return out.toString()
                .lines()
                .map(line -> line.replaceAll(" +# ", " # "))
                .toList();
    }

    private String write(String text) throws IOException {
        return Files.writeString(folder.resolve("throng.toml"), text).toString();
    }

    private int run(String... arguments) {
        out = new StringWriter();
        err = new StringWriter();
        return Throng.commandLine(environment)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }
}
