package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.arena.Wanderer;
import io.throng.client.ThrongClient;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.link.internal.aeron.PortRange;
import io.throng.model.DisconnectReason;
import io.throng.tokens.internal.KeyFiles;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, Aeron and sockets, all on loopback. */
class ProcessTest {
    @TempDir
    Path folder;

    @Test
    void aLossyChurningLoadTestPassesAndLeavesNothingBehind() throws IOException {
        try (var run = launch(
                "loadtest --actors 800 --bots 60 --full-bots 4 --seconds 2 --warm-up 0 --scenario churn --gateways 2"
                        + " --loss 0.05 --delay 20ms --jitter 10ms --baseline --portable-io --out report")) {
            assertThat(run.exitCode()).as(run.output()).isZero();
            assertThat(LinkSettings.directoryNamed("loadtest-" + run.pid())).doesNotExist();
        }

        JsonNode summary = new ObjectMapper()
                .readTree(folder.resolve("report/summary.json").toFile());
        assertThat(summary.get("actorsSeen").asInt())
                .isEqualTo(summary.get("actors").asInt())
                .isEqualTo(800);
        assertThat(summary.get("mismatches").asInt()).isZero();
        assertThat(summary.at("/rpc/sent").asInt()).isPositive();
        assertThat(summary.at("/latencyMs/foreground/p50").isNumber()).isTrue();
        assertThat(summary.at("/latencyMs/shown/p50").isNumber()).isTrue();
        assertThat(folder.resolve("report/report.html")).isNotEmptyFile();
        assertThat(folder.resolve("report/gateway-1.log")).content().contains(IoPath.PORTABLE.description());
    }

    @Test
    void aLoadTestWithMixedLinksAndAnEngineLinkOverUdpPassesAndLeavesNothingBehind() throws IOException {
        try (var run = launch(
                "loadtest --actors 300 --bots 40 --full-bots 10 --seconds 2 --warm-up 0 --gateways 2 --links mixed"
                        + " --engine-link udp --aeron-dir drivers --record tape --out report")) {
            assertThat(run.exitCode()).as(run.output()).isZero();
        }

        JsonNode summary = new ObjectMapper()
                .readTree(folder.resolve("report/summary.json").toFile());
        assertThat(summary.at("/run/links").asText()).isEqualTo("mixed");
        assertThat(summary.at("/run/engineLink").asText()).isEqualTo("udp");
        assertThat(summary.at("/recording/megabytesPerMinute").asDouble()).isPositive();
        assertThat(summary.at("/recording/ticksLost").asInt(-1)).isZero();
        // Gateways attach before the measurement, and that is when the engine builds snapshots.
        assertThat(summary.at("/wholeRunCounters/engine.snapshots-built").asInt())
                .isPositive();
        assertThat(summary.get("counters").has("engine.snapshots-built")).isFalse();
        assertThat(summary.at("/sentHz/midground").asDouble()).isPositive().isLessThanOrEqualTo(10);
        // No link is quicker than 4 ms each way.
        assertThat(summary.at("/latencyMs/rpc/p50").asDouble()).isGreaterThan(8);
        assertThat(folder.resolve("report/engine.log")).content().contains("has linked from 127.0.0.1");
        assertThat(folder.resolve("report/gateway-1.log"))
                .content()
                .contains(IoPath.choose(false).description());
        assertThat(folder.resolve("drivers")).isEmptyDirectory();
    }

    @Test
    void aClientPlaysThroughAGatewayLinkedOverUdp() throws IOException {
        String link = "127.0.0.1:" + PortRange.findFreePair();
        KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
        try (var engine = launch("engine --actors 300 --aeron-dir engine --link " + link)
                        .awaitRunning();
                var gateway = launch("gateway --listen 127.0.0.1:0 --warm-up 0 --aeron-dir gateway --engine " + link)
                        .awaitRunning();
                var client = join(gateway)) {
            List<Player.Pong> pongs = new ArrayList<>();
            Player avatar = client.own(Player.class).orElseThrow();
            avatar.watch(new Player.Watcher() {
                @Override
                public void onPong(Player.Pong pong) {
                    pongs.add(pong);
                }
            });
            avatar.ping.call(7);
            pollUntil(client, () -> !pongs.isEmpty());

            assertThat(pongs).containsExactly(new Player.Pong(7, 0));
            assertThat(avatar.name.get()).isEqualTo("ada");
            assertThat(client.world().actors(Wanderer.class)).hasSize(300);

            engine.stop();
            pollUntil(client, () -> client.disconnect().isPresent());
            assertThat(client.disconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_GONE);
        }
        assertThat(folder.resolve("engine")).doesNotExist();
    }

    @Test
    void aGatewayFindsTheEngineThatReplacesAKilledOne() throws IOException {
        try (var first = launch("engine --actors 5 --aeron-dir link").awaitRunning();
                var gateway = launch("gateway --listen 127.0.0.1:0 --warm-up 0 --aeron-dir link")
                        .awaitRunning();
                var client = join(gateway)) {
            first.kill();
            try (var second = launch("engine --actors 9 --aeron-dir link").awaitRunning()) {
                pollUntil(client, () -> client.disconnect().isPresent());
                Launched.await("the gateway links", () -> second.output().contains("has linked"));

                try (var rejoined = join(gateway)) {
                    assertThat(rejoined.world().actors(Wanderer.class)).hasSize(9);
                }
            }
        }
    }

    @Test
    void twoLoadTestsDriveOneDeploymentAndTheirReportsMerge() throws IOException {
        try (var up = launch("up --actors 50 --midground-hz 6 --listen 127.0.0.1:0 --warm-up 0 --aeron-dir link")
                .awaitRunning()) {
            String drive = "loadtest --connect " + up.address()
                    + " --actors 50 --bots 10 --full-bots 2 --seconds 5 --warm-up 0";
            try (var one = launch(drive + " --out a");
                    var other = launch(drive + " --first-bot 10 --out b")) {
                assertThat(one.exitCode()).as(one.output()).isZero();
                assertThat(other.exitCode()).as(other.output()).isZero();
            }
        }
        try (var merge = launch("report a b --out all")) {
            assertThat(merge.exitCode()).as(merge.output()).isZero();
        }

        JsonNode summary =
                new ObjectMapper().readTree(folder.resolve("all/summary.json").toFile());
        assertThat(summary.at("/bots/connected").asInt()).isEqualTo(20);
        assertThat(summary.at("/latencyMs/rpc/p50").isNumber()).isTrue();
        assertThat(summary.get("mismatches").isNull()).isTrue();
        // The target is the deployment's, which the load tests' flags did not give.
        assertThat(summary.at("/targets/updateHz/midground").asDouble()).isEqualTo(6);
        assertThat(summary.at("/bandwidth/otherKbps").asDouble()).isPositive();
    }

    @Test
    void aPortInUseIsOneLineAndLeavesNothing() throws IOException {
        try (var taken = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                var up = launch("up --actors 0 --aeron-dir link --listen 127.0.0.1:" + taken.getLocalPort())) {
            assertThat(up.exitCode()).isOne();
            assertThat(up.output().lines().filter(line -> !line.contains(" INFO ")))
                    .singleElement()
                    .asString()
                    .contains("cannot listen on", "choose another address");
        }
        assertThat(folder.resolve("link")).doesNotExist();
    }

    @Test
    void aRunThatCannotFinishLeavesNoEarlierReportToBeMistakenForItsOwn() throws IOException {
        Path report = Files.createDirectory(folder.resolve("report"));
        Files.writeString(report.resolve("summary.json"), "{}");
        Files.writeString(report.resolve("notes.txt"), "mine");
        Files.writeString(folder.resolve("not-a-folder"), "");
        try (var run = launch("loadtest --actors 10 --warm-up 0 --out report --aeron-dir not-a-folder")) {
            assertThat(run.exitCode()).isOne();
            assertThat(run.output())
                    .contains("throng: cannot start the media driver")
                    .doesNotContain("\tat ");
        }
        assertThat(report.resolve("summary.json")).doesNotExist();
        assertThat(report.resolve("notes.txt")).hasContent("mine");
    }

    @Test
    void aGatewayWaitsForItsKeysAndThenForItsEngine() throws IOException {
        try (var gateway = launch("gateway --listen 127.0.0.1:0 --warm-up 0 --aeron-dir link")) {
            Launched.await("it misses its keys", () -> gateway.output().contains("Waiting for the token keys"));
            assertThat(folder.resolve(".throng/token.key")).doesNotExist();
            KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
            Launched.await("it misses its engine", () -> gateway.output().contains("no engine is running"));

            try (var engine = launch("engine --actors 9 --aeron-dir link").awaitRunning();
                    var client = join(gateway.awaitRunning())) {
                assertThat(client.world().actors(Wanderer.class)).hasSize(9);
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("link"))))
                        .isEqualTo("rwx------");
                client.close();
                engine.stop();
                assertThat(engine.exitCode()).isZero();
            }
        }
    }

    @Test
    void aGatewayIsNotReadyWhileItsKeysDisagreeWithItsEngines() throws IOException {
        Path own = folder.resolve("other.key");
        KeyFiles.createIfMissing(own);
        try (var engine = launch("engine --actors 0 --aeron-dir link").awaitRunning();
                var gateway = launch(
                                "gateway --listen 127.0.0.1:0 --warm-up 0 --aeron-dir link --key-file other.key --max-clients 1")
                        .awaitRunning()) {
            Launched.await("it objects", () -> gateway.output().contains("lacks the token key"));
            Launched.await("it is not ready", () -> gateway.get("/ready").contains("wrong keys"));

            Files.writeString(own, Files.readString(folder.resolve(".throng/token.key")));
            KeyFiles.rotate(own);
            Launched.await("it is ready", () -> gateway.get("/ready").contains("{}"));

            try (var client = join(gateway)) {
                assertThat(client.disconnect()).isEmpty();
                Launched.await("it is full", () -> gateway.get("/status").contains("\"full\""));
                assertThat(gateway.get("/ready")).contains("{}");
            }
            assertThat(engine.isAlive()).isTrue();
        }
    }

    @Test
    void aGatewayWaitsForItsEnginesNameAndFollowsItToAnotherAddress() throws IOException {
        int port = PortRange.findFreePair();
        Path hosts = Files.writeString(folder.resolve("hosts"), "");
        KeyFiles.createIfMissing(folder.resolve(".throng/token.key"));
        KeyFiles.createIfMissing(folder.resolve(".throng/cluster.key"));
        try (var gateway = new Launched(
                folder,
                List.of("env", "JDK_JAVA_OPTIONS=-Djdk.net.hosts.file=" + hosts),
                Throng.class,
                ("gateway --listen 127.0.0.1:0 --warm-up 0 --aeron-dir gateway --engine engine.test:" + port)
                        .split(" ", -1))) {
            Launched.await("it misses the name", () -> gateway.output().contains("does not resolve"));
            for (String host : List.of("127.0.0.2", "127.0.0.3")) {
                Files.writeString(hosts, host + " engine.test\n");
                try (var engine = launch("engine --actors 0 --aeron-dir engine --link " + host + ":" + port)
                        .awaitRunning()) {
                    Launched.await("it finds " + host, () -> engine.output().contains("has linked"));
                }
            }
        }
    }

    @Test
    void anEngineTakesNeitherAnothersFolderNorAUsersFiles() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("notes")).resolve("keep.txt"), "mine");
        try (var first = launch("engine --actors 0 --aeron-dir link").awaitRunning();
                var second = launch("engine --world second --aeron-dir link");
                var third = launch("engine --world third --aeron-dir notes")) {
            assertThat(List.of(second.exitCode(), third.exitCode())).containsOnly(1);
            assertThat(second.output().lines().filter(line -> !line.contains(" INFO ")))
                    .singleElement()
                    .asString()
                    .contains("another engine");
            assertThat(third.output().lines().filter(line -> !line.contains(" INFO ")))
                    .singleElement()
                    .asString()
                    .contains("holds other files");
            assertThat(first.output()).doesNotContain("WARN");
        }
        assertThat(folder.resolve("notes/keep.txt")).hasContent("mine");
    }

    private ThrongClient join(Launched gateway) throws IOException {
        try (var token = launch("token --player ada --gateway " + gateway.address())) {
            assertThat(token.exitCode()).isZero();
            ThrongClient client = ThrongClient.connect(token.output(), new Arena());
            pollUntil(
                    client,
                    () -> client.state() == ThrongClient.State.PLAYING
                            || client.disconnect().isPresent());
            assertThat(client.disconnect()).isEmpty();
            return client;
        }
    }

    private static void pollUntil(ThrongClient client, BooleanSupplier isDone) {
        Launched.await("the client gets there", () -> {
            client.poll();
            return isDone.getAsBoolean();
        });
    }

    private Launched launch(String arguments) throws IOException {
        return new Launched(folder, arguments.split(" ", -1));
    }
}
