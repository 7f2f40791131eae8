package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import io.throng.protocol.internal.seal.ConnectToken;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    loadtest --bogus                     | Unknown option: '--bogus'
                    loadtest --bots many                 | 'many' is not an int
                    loadtest --actors 10 --bots 11       | use 1 to 10
                    loadtest --bots 5 --full-bots 6      | --full-bots is 6; use 1 to 5
                    loadtest --native-bots -1            | --native-bots is -1; use 0 to 500
                    loadtest --actors 10 --bots 8 --native-bots 3 | no more bots in all than actors
                    loadtest --native-bots 1 --scenario replay | leave out --native-bots
                    loadtest --native-bots 1 --game a.jar | --native-bots is for the arena
                    loadtest --loss 5                    | --loss is 5.0; use 0.0 to 1.0
                    loadtest --loss NaN                  | --loss is NaN
                    loadtest --delay 50                  | such as 50ms
                    loadtest --jitter 10ms               | more than --delay
                    loadtest --links mixed --loss 0      | --loss is the same for every bot
                    loadtest --links mixed --delay 5ms   | with --links mixed each draws its own
                    loadtest --links lossy               | not one of [same, mixed]
                    loadtest --engine-link tcp           | not one of [ipc, udp]
                    loadtest --engine-link udp --connect 127.0.0.1:9 | --engine-link is for the gateways
                    loadtest --standby --connect 127.0.0.1:9 | --standby is for the engine
                    loadtest --scenario handover --connect 127.0.0.1:9 | any other --scenario
                    loadtest --scenario handover --fault stop | use --scenario takeover
                    loadtest --game a.jar --scenario churn | only for a handover or a takeover
                    loadtest --profile huge              | [standard, high-scale, high-fidelity]
                    loadtest --bot Runner                | add --game JAR
            loadtest --game a.jar --actors 5     | --actors is for the arena
            loadtest --game no-such.jar          | cannot read --game no-such.jar
            loadtest --trace-fps 30              | add --trace FILE
                    loadtest --trace no-such-file.txt    | no-such-file.txt
                    loadtest --actors 999999 --bots 999999 | too few file descriptors
                    engine --midground-cm 3              | times 1, 2, 4, 8
                    engine --background-hz 31            | --background-hz is 31; use 1 to 30
                    config engine --arbiter 127.0.0.1:2379     | write http://HOST:PORT
                    config engine --arbiter etcd://127.0.0.1:1 | is not the URL of an etcd member
                    config engine --arbiter http://127.0.0.1:1,http://127.0.0.1:2 | a flag for each member
                    config engine --arbiter http://127.0.0.1:1 --arbiter terms    | a folder among several values
                    config engine --arbiter http://ada:pw@127.0.0.1:1             | has a URL with a user in it
                    config engine --arbiter pom.xml            | which is not a folder
                    config engine --arbiter-login pom.xml      | --arbiter-login is for etcd
                    config engine --arbiter http://127.0.0.1:1 --arbiter-login pom.xml | write USER:PASSWORD in it
                    gateway --listen 7470                | write HOST:PORT
                    token --ttl 0s                       | --ttl in seconds is 0
                    """)
    void nonsenseGetsOneLineThatNamesIt(String arguments, String message) {
        assumeTrue(!message.contains("descriptors") || hasFewerDescriptorsThanAMillion());

        assertThat(run(arguments.split(" ", -1))).isPositive();
        assertThat(err.toString().lines())
                .singleElement()
                .asString()
                .startsWith("throng: ")
                .contains(message);
    }

    @Test
    void theKeyIsMadeOnceAndIsItsOwnersAlone() throws IOException {
        Path key = folder.resolve("deep/token.key");
        assertThat(run("token", "--key-file", key.toString(), "--gateway", "play.example:9"))
                .isZero();
        String first = Files.readString(key);
        assertThat(ConnectToken.parse(out.toString()).gateways()).containsExactly("play.example:9");

        assertThat(run("token", "--key-file", key.toString())).isZero();

        assertThat(key).hasContent(first);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(key)))
                .isEqualTo("rw-------");
    }

    @Test
    void aKeyThatIsExposedOrDamagedIsRefusedAndLeftAlone() throws IOException {
        Path key = Files.writeString(folder.resolve("token.key"), "short");
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(run("token", "--key-file", key.toString())).isOne();
        Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("rw-------"));
        assertThat(run("token", "--key-file", key.toString())).isOne();

        assertThat(err.toString()).contains("chmod 600", "is not a key");
        assertThat(key).hasContent("short");
    }

    @Test
    void everyCommandHasHelpAndAVersion() {
        for (String command : Throng.commandLine().getSubcommands().keySet()) {
            assertThat(run(command, "--help")).isZero();
            assertThat(out.toString()).contains("Usage: throng " + command).doesNotContain("Default: []");
        }
        assertThat(run("--version")).isZero();
        assertThat(out.toString()).contains("client protocol 2");
    }

    private int run(String... arguments) {
        return Throng.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments);
    }

    private static boolean hasFewerDescriptorsThanAMillion() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                && system.getMaxFileDescriptorCount() < 1_000_000;
    }
}
