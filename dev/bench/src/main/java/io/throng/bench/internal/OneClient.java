package io.throng.bench.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.throng.arena.Arena;
import io.throng.arena.Player;
import io.throng.base.internal.text.Addresses;
import io.throng.client.ThrongClient;
import io.throng.client.internal.runtime.ClientRuntime;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.loadtest.internal.motion.Motion;
import io.throng.loadtest.internal.scenario.CrowdGame;
import io.throng.loadtest.internal.scenario.Scenario;
import io.throng.loadtest.internal.scenario.Workload;
import io.throng.model.internal.settings.Profile;
import io.throng.model.internal.types.Levels;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.agrona.IoUtil;

/** Measures the thread of one Java client that holds 10,000 moving actors, moves its own and polls at 60 Hz. Prints JSON. */
public final class OneClient {
    private static final long FRAME_NS = 1_000_000_000L / 60;
    private static final int WARM_UP_SECONDS = 20;
    private static final int SECONDS = 10;

    private OneClient() {}

    public static void main(String[] args) throws IOException {
        var workload = new Workload(Scenario.FIELD, 10_000, 1, 1, null);
        var link = new LinkSettings(
                LinkSettings.claimDirectory(LinkSettings.directoryNamed("bench"), 0), null, false, false);
        var random = new SecureRandom();
        TokenKey key = TokenKey.generate(random);
        Path recordings = Files.createTempDirectory("throng-bench");
        try (var unused = new EngineService(
                        new CrowdGame(workload, recordings),
                        new EngineSettings(Profile.STANDARD.settings()),
                        link,
                        ns -> {});
                var gateway = new GatewayService(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        IoPath.choose(false),
                        new GatewaySettings(key, 1),
                        null,
                        link,
                        Duration.ZERO)) {
            gateway.ready().join();
            String token = key.mint(
                            new Identity("one", "0"),
                            List.of(Addresses.format(gateway.address())),
                            Instant.now().getEpochSecond() + 60,
                            random)
                    .encode();
            try (var client = (ClientRuntime) ClientRuntime.overUdp(token, new Arena())) {
                Motion motion = workload.crowd().motion(0);
                play(client, motion, WARM_UP_SECONDS);
                ThreadMXBean threads = ManagementFactory.getThreadMXBean();
                long updatesBefore = updates(client);
                long cpuBeforeNs = threads.getCurrentThreadCpuTime();
                play(client, motion, SECONDS);
                System.out.println(JsonNodeFactory.instance
                        .objectNode()
                        .put("percentOfCore", (threads.getCurrentThreadCpuTime() - cpuBeforeNs) / 1e7 / SECONDS)
                        .put("updatesPerSecond", (double) (updates(client) - updatesBefore) / SECONDS));
            }
        } finally {
            IoUtil.delete(recordings.toFile(), true);
        }
    }

    private static void play(ClientRuntime client, Motion motion, int seconds) {
        long startNs = System.nanoTime();
        for (long elapsedNs = 0; elapsedNs < seconds * 1_000_000_000L; elapsedNs += FRAME_NS) {
            LockSupport.parkNanos(startNs + elapsedNs - System.nanoTime());
            motion.advance(FRAME_NS / 1e9);
            client.own(Player.class).ifPresent(avatar -> CrowdGame.place(avatar.movement, motion));
            client.poll();
        }
        if (client.state() != ThrongClient.State.PLAYING) {
            throw new IllegalStateException("the client is not playing: " + client.disconnect());
        }
    }

    private static long updates(ClientRuntime client) {
        return Levels.ALL.stream()
                .mapToLong(requireNonNull(client.replica()).stats()::updates)
                .sum();
    }
}
