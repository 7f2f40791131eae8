package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.tokens.internal.KeyFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * A container platform's conditions, all at once. Each server runs as a user who cannot write to its home, with 64 MiB of shared memory and
 * root's keys. The gateways are behind a firewall and a NAT, and know the engine only by name. The engine and the gateways listen on
 * wildcards, and are dialled at their hosts' second addresses.
 */
@EnabledIfSystemProperty(
        named = "throng.namespaces",
        matches = "true",
        disabledReason = "it needs root, iproute2 and nftables; scripts/test turns it on where it can")
class ContainerTest {
    private static final int NOBODY = 65_534;
    private static final String ENGINE = "10.1.0.101";
    private static final String STANDBY = "10.1.0.2";
    private static final String MOVED_ENGINE = "10.1.0.3";
    private static final String NAT = "10.1.0.254";
    private static final String BEHIND_NAT = "10.3.0.1";
    private static final String NATIVE_GATEWAY = "10.2.0.101:7470";
    private static final String PORTABLE_GATEWAY = "10.2.0.101:7480";

    private static final String SETTINGS = """
            game = "vault.jar"
            link = "0.0.0.0:7450"
            engine = ["engine.test:7450", "10.1.0.2:7450"]
            link-ports = "7500-7515"
            arbiter = "terms"
            takeover-after = "30s"
            checkpoint = "off"
            key-file = "secret/token.key"
            cluster-key = "secret/cluster.key"
            admin-key = "secret/admin.key"
            no-web = true
            warm-up = "0s"
            """;

    @RegisterExtension
    final Processes processes = new Processes();

    @TempDir
    Path folder;

    private final Hosts hosts = new Hosts();
    private String classPath;

    @AfterEach
    void removeEverything() {
        hosts.close();
    }

    @Test
    void sixteenGatewaysAndAStandbyLinkAndGatewaysFindAnEngineThatHasMoved() throws IOException {
        makeFiles();
        makeNetwork();
        Launched engine = server("engine", "engine").awaitRunning();
        hosts.addAddress("engine", "in", ENGINE);
        Launched standby = server("standby", "engine --standby");
        List<Launched> gateways = List.of(
                server("gateway", "gateway --listen 0.0.0.0:7470"),
                server("gateway", "gateway --listen 0.0.0.0:7480 --portable-io"));
        gateways.forEach(Launched::awaitRunning);
        Launched.await("the standby is in sync", () -> engine.output().contains("A standby is in sync"));

        Launched idle = contained("others", "256m", IdleGateways.class, ENGINE + ":7450 secret/cluster.key 14");
        Launched.await("they have dialled twice", () -> idle.output().contains(IdleGateways.DONE) || !idle.isAlive());
        assertThat(idle.output()).contains(IdleGateways.DONE);
        assertPlayersPlay();
        assertThat(engine.output()).contains("has linked from " + NAT).doesNotContain("ERROR");
        assertThat(standby.output()).contains("has linked from " + NAT).doesNotContain("ERROR");

        List<Integer> logged =
                gateways.stream().map(each -> each.output().length()).toList();
        Stream.of(idle, standby, engine).forEach(Launched::kill);
        hosts.cutOff(ENGINE);
        Launched moved = server("moved", "engine").awaitRunning();
        name(MOVED_ENGINE);
        for (int i = 0; i < gateways.size(); i++) {
            Launched gateway = gateways.get(i);
            int from = logged.get(i);
            Launched.await(
                    "it finds the engine", () -> gateway.output().indexOf("answers again at engine.test", from) >= 0);
        }
        assertPlayersPlay();
        assertThat(moved.output()).contains("has linked from " + NAT);
    }

    private void assertPlayersPlay() throws IOException {
        var crowd = new Crowd(processes.launch(folder, hosts.on("players"), Customers.class, ""), folder);
        crowd.join("ada", NATIVE_GATEWAY);
        crowd.join("bob", PORTABLE_GATEWAY);
        assertThat(crowd.order("play")).isEqualTo("2 visits, 2 customers, 40 deposits");
    }

    private void makeNetwork() {
        hosts.start("in", "behind", "out");
        hosts.plug("engine", "in", "10.1.0.1");
        hosts.plug("standby", "in", STANDBY);
        hosts.plug("moved", "in", MOVED_ENGINE);
        hosts.plug("others", "in", "10.1.0.4");
        hosts.plug("nat", "in", NAT);
        hosts.plug("nat", "behind", "10.3.0.254");
        hosts.plug("gateway", "behind", BEHIND_NAT);
        hosts.plug("gateway", "out", "10.2.0.1");
        hosts.addAddress("gateway", "out", "10.2.0.101");
        hosts.plug("players", "out", "10.2.0.200");
        hosts.route("gateway", "10.1.0.0/24", "10.3.0.254");
        hosts.masquerade("nat", "in");
        hosts.passOnly(BEHIND_NAT, "7500-7515", "7450-7451");
        hosts.passOnly(STANDBY, "{7450,7451,7500-7515}", "{7450,7451,7500-7515,20000-29999}");
    }

    /** Kubernetes mounts a secret as links into a folder of root's files, which the pod's group may read. */
    private void makeFiles() throws IOException {
        Path secret = folder.resolve("secret");
        for (String name : List.of("token.key", "cluster.key", "admin.key")) {
            Path key = secret.resolve("..2027").resolve(name);
            KeyFiles.createIfMissing(key);
            Files.setAttribute(key, "unix:gid", NOBODY);
            Files.setPosixFilePermissions(key, PosixFilePermissions.fromString("r--r-----"));
            Files.createSymbolicLink(secret.resolve(name), Path.of("..data", name));
        }
        Files.createSymbolicLink(secret.resolve("..data"), Path.of("..2027"));
        Files.createSymbolicLink(folder.resolve(".throng"), secret);
        Files.setAttribute(Files.createDirectory(folder.resolve("terms")), "unix:uid", NOBODY);
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.writeString(folder.resolve("throng.toml"), SETTINGS);
        Bank.pack(folder.resolve("vault.jar"), Vault.class);
        name(ENGINE);
        classPath = copyClassPath();
    }

    /** The real one is in root's home, which the servers' user cannot enter. */
    private String copyClassPath() throws IOException {
        List<String> copies = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
            Path from = Path.of(entry);
            Path to = folder.resolve("classes-" + copies.size());
            try (Stream<Path> files = Files.exists(from) ? Files.walk(from) : Stream.empty()) {
                for (Path file : files.toList()) {
                    Files.copy(file, to.resolve(from.relativize(file)));
                }
            }
            copies.add(to.toString());
        }
        return String.join(File.pathSeparator, copies);
    }

    private void name(String address) throws IOException {
        Files.writeString(folder.resolve("hosts"), address + " engine.test\n");
    }

    private Launched server(String host, String arguments) throws IOException {
        return contained(host, "64m", Throng.class, arguments + " --config throng.toml");
    }

    /** Entering a host gives a process mounts of its own, so its shared memory is its alone. */
    private Launched contained(String host, String sharedMemory, Class<?> main, String arguments) throws IOException {
        List<String> wrapper = new ArrayList<>(hosts.on(host));
        wrapper.addAll(
                List.of("sh", "-c", "mount -t tmpfs -o size=" + sharedMemory + " tmpfs /dev/shm && exec \"$@\"", "sh"));
        wrapper.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        wrapper.addAll(List.of("env", "JDK_JAVA_OPTIONS=-Djdk.net.hosts.file=hosts"));
        return processes.keep(new Launched(folder, wrapper, classPath, main, arguments.split(" ", -1)));
    }
}
