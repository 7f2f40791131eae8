package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.admin.internal.http.AdminKey;
import io.throng.arena.Arena;
import io.throng.base.internal.text.Addresses;
import io.throng.client.ThrongClient;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.WorldSettings;
import io.throng.tokens.Tokens;
import io.throng.tokens.internal.KeyFiles;
import io.throng.tokens.internal.KeyWatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** An engine, two gateways and their admin port, in this process and on loopback. */
final class Deployment implements AutoCloseable {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final ObjectMapper JSON = new ObjectMapper();

    record Answer(int status, String text) {
        JsonNode json() {
            try {
                return JSON.readTree(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    final EngineService engine;
    final List<GatewayService> gateways = new ArrayList<>();
    final List<ThrongClient> clients = new ArrayList<>();
    final Path keyFile;
    final Path checkpoint;
    final AdminKey key;
    final Tokens tokens;
    final AdminPort admin;
    volatile LongSupplier clockNs = System::nanoTime;
    /** Runs on a gateway's thread, in a handshake. */
    volatile Runnable onHandshake = () -> {};

    Deployment(Path folder) throws IOException {
        Path tokenKeys = folder.resolve("token.key");
        KeyFiles.createIfMissing(tokenKeys);
        tokens = Tokens.fromKeyFile(tokenKeys);
        keyFile = folder.resolve("admin.key");
        checkpoint = folder.resolve("world.checkpoint");
        key = new AdminKey(keyFile);
        var link = new LinkSettings(folder.resolve("link"), null, false, false);
        engine = new EngineService(
                new Arena(20), EngineSettings.of(WorldSettings.STANDARD.withCheckpoint(checkpoint)), link, ns -> {});
        var keys = new KeyWatch(tokenKeys);
        var settings = new GatewaySettings(
                () -> {
                    onHandshake.run();
                    return keys.get();
                },
                100,
                true);
        for (int i = 0; i < 2; i++) {
            gateways.add(new GatewayService(ANY_PORT, IoPath.choose(false), settings, null, link, Duration.ZERO));
        }
        admin = new AdminPort(ANY_PORT, key, () -> clockNs.getAsLong());
        admin.serve(engine);
        admin.serve(gateways, tokens, List.of());
        admin.onStarted();
        await("it is ready", () -> get("/ready").status == 200);
    }

    String address(int gateway) {
        return Addresses.format(gateways.get(gateway).address());
    }

    String secret() {
        try {
            return Files.readAllLines(keyFile).get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Answer get(String path) {
        return send(admin, "GET", path, "Bearer " + secret(), "");
    }

    Answer post(String path, Object body) {
        return send(
                admin,
                "POST",
                path,
                "Bearer " + secret(),
                body instanceof String text ? text : JSON.valueToTree(body).toString());
    }

    static Answer send(AdminPort to, String method, String path, String authorization, String body) {
        var request = HttpRequest.newBuilder(URI.create("http://" + Addresses.format(to.address()) + path))
                .timeout(PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (!authorization.isEmpty()) {
            request.header("Authorization", authorization);
        }
        var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.body());
    }

    /** Starts to connect, with a token from the admin port. */
    ThrongClient connect(Map<String, Object> request) {
        var client = ThrongClient.connect(
                post("/tokens", request).json().get("token").asText(), new Arena());
        clients.add(client);
        return client;
    }

    /** Connects a client, and waits until the client is playing or has been refused. */
    ThrongClient join(String player) {
        ThrongClient client = connect(Map.of("player", player, "data", "red"));
        await(
                player + " joins",
                () -> client.state() == ThrongClient.State.PLAYING
                        || client.disconnect().isPresent());
        return client;
    }

    void await(String what, BooleanSupplier isDone) {
        for (long endNs = System.nanoTime() + PATIENCE.toNanos();
                !isDone.getAsBoolean();
                LockSupport.parkNanos(10_000_000)) {
            assertThat(System.nanoTime()).as("waiting until " + what).isLessThan(endNs);
            clients.forEach(ThrongClient::poll);
        }
    }

    @Override
    public void close() {
        clients.forEach(ThrongClient::close);
        admin.close();
        gateways.forEach(GatewayService::close);
        engine.close();
    }
}
