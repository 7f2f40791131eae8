package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.tokens.internal.KeyFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two engines, a gateway and a real etcd, each on a host of its own, while customers keep making calls. */
@EnabledIfSystemProperty(
        named = "throng.namespaces",
        matches = "true",
        disabledReason = "it needs root, iproute2 and nftables; scripts/test turns it on where it can")
@EnabledIfSystemProperty(
        named = "throng.etcd",
        matches = "true",
        disabledReason = "it needs etcd on the PATH; scripts/test turns it on where it can")
class TakeoverNamespaceTest {
    private static final String ONE = "10.1.0.1";
    private static final String TWO = "10.1.0.2";
    private static final String ETCD = "10.1.0.7";
    private static final String GATEWAY = "10.2.0.1:7470";
    private static final String IN_SYNC = "A standby is in sync";

    /** Nothing is at the first arbiter's address, as if that member's machine were down. */
    private static final String SETTINGS = """
            game = "vault.jar"
            link = "0.0.0.0:7450"
            engine = ["10.1.0.1:7450", "10.1.0.2:7450"]
            arbiter = ["http://10.1.0.8:2379", "http://10.1.0.7:2379"]
            takeover-after = "2s"
            checkpoint = "off"
            listen = "10.2.0.1:7470"
            no-web = true
            warm-up = "0s"
            """;

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path folder;

    private final Hosts hosts = new Hosts();
    private Process etcd;
    private Launched first;
    private Launched second;
    private Crowd crowd;

    @BeforeEach
    void startCluster() throws IOException {
        Files.writeString(folder.resolve("throng.toml"), SETTINGS);
        Bank.pack(folder.resolve("vault.jar"), Vault.class);
        KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
        KeyFiles.createIfMissing(folder.resolve(".throng/cluster.key"));
        hosts.start("in", "out");
        hosts.plug("one", "in", ONE);
        hosts.plug("two", "in", TWO);
        hosts.plug("etcd", "in", ETCD);
        hosts.plug("gateway", "in", "10.1.0.3");
        hosts.plug("gateway", "out", "10.2.0.1");
        hosts.plug("players", "out", "10.2.0.100");
        List<String> command = new ArrayList<>(hosts.on("etcd"));
        String url = "http://" + ETCD + ":2379";
        command.addAll(List.of("etcd", "--listen-client-urls", url, "--advertise-client-urls", url));
        etcd = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("etcd.log").toFile())
                .start();
    }

    @AfterEach
    void removeEverything() {
        try (hosts) {
            if (etcd != null) {
                etcd.destroy();
                etcd.onExit().join();
            }
        }
    }

    @Test
    void theWorldOutlivesAKilledPrimaryAndThenOneThatIsCutOffFromAllButItsGateway() throws IOException {
        startBusiness();

        first.kill();
        assertBalanced();
        assertThat(second.output()).contains("in term 2");

        Launched third = engine("one", " --standby");
        awaitLog(second, IN_SYNC, 0);
        awaitReady("one", third);
        hosts.cutBetween(TWO, ONE);
        hosts.cutBetween(TWO, ETCD);
        assertBalanced();
        assertThat(third.output()).contains("in term 3");
        Launched.await(
                "the old primary says why it waits", () -> status("two", second).contains("does not answer"));
        assertThat(status("two", second)).startsWith("Engine: standing still").contains("the standby is silent");

        hosts.heal();
        assertThat(second.exitCode()).isOne();
        assertBalanced();
    }

    @Test
    void theWorldGoesOnWithoutAStandbyThatIsCutOffAndCanThenBeHandedOver() throws IOException {
        startBusiness();

        int logged = first.output().length();
        hosts.cutOff(TWO);
        awaitLog(first, "Going on without the standby", logged);
        assertBalanced();
        Launched.await(
                "the standby says why it waits", () -> status("two", second).startsWith("Standby: cannot take over"));

        hosts.heal();
        awaitLog(first, IN_SYNC, logged);
        assertBalanced();
        assertThat(second.output()).doesNotContain("Took the world over");

        second.stop();
        assertThat(second.exitCode()).isZero();
        engine("two", " --handover").awaitRunning();
        assertThat(first.exitCode()).isZero();
        assertBalanced();
    }

    private void startBusiness() throws IOException {
        first = engine("one", "");
        Launched gateway = launch("gateway", "gateway --aeron-dir gateway --config throng.toml");
        second = engine("two", " --standby");
        crowd = new Crowd(processes.launch(folder, hosts.on("players"), Customers.class, ""), folder);
        gateway.awaitRunning();
        crowd.join("ada", GATEWAY);
        crowd.join("bob", GATEWAY);
        crowd.order("bustle");
        awaitReady("two", second);
    }

    private void assertBalanced() throws IOException {
        assertThat(crowd.order("audit")).isEqualTo("2 visits, 2 customers, all deposits");
    }

    private void awaitReady(String host, Launched standby) {
        standby.awaitRunning();
        Launched.await("the standby is ready", () -> status(host, standby).startsWith("Standby: ready"));
    }

    private static void awaitLog(Launched process, String text, int from) {
        Launched.await("it logs '" + text + "'", () -> process.output().indexOf(text, from) >= 0);
    }

    /** What {@code throng status} prints on the engine's own host. */
    private String status(String host, Launched engine) {
        try (var command = new Launched(folder, hosts.on(host), Throng.class, "status", engine.adminAddress())) {
            command.exitCode();
            return command.output();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private Launched engine(String host, String flags) throws IOException {
        return launch(host, "engine --config throng.toml --aeron-dir " + host + flags);
    }

    private Launched launch(String host, String arguments) throws IOException {
        return processes.launch(folder, hosts.on(host), Throng.class, arguments);
    }
}
