package io.throng.cli.internal;

import static io.throng.protocol.internal.seal.GatewayHandshake.streamRequest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.throng.arena.Arena;
import io.throng.engine.internal.core.EngineSettings;
import io.throng.engine.internal.service.EngineService;
import io.throng.gateway.internal.core.GatewaySettings;
import io.throng.gateway.internal.service.GatewayService;
import io.throng.gateway.internal.udp.IoPath;
import io.throng.gateway.internal.web.WebSettings;
import io.throng.link.internal.aeron.LinkSettings;
import io.throng.model.internal.settings.Addresses;
import io.throng.model.internal.settings.Profile;
import io.throng.protocol.internal.seal.Identity;
import io.throng.protocol.internal.seal.TokenKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gateway's TCP port, through the JDK's own HTTP and WebSocket clients. */
@Timeout(90)
class WebTest {
    @TempDir
    static Path folder;

    private static final TokenKey KEY = TokenKey.generate(new SplittableRandom(1));
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static EngineService engine;
    private static LinkSettings link;
    private static GatewayService gateway;

    private final HttpClient http = HttpClient.newHttpClient();

    private static final class Tab implements WebSocket.Listener {
        final CompletableFuture<String> end = new CompletableFuture<>();
        final CompletableFuture<String> text = new CompletableFuture<>();

        @Override
        public CompletionStage<?> onText(WebSocket socket, CharSequence data, boolean isLast) {
            text.complete(data.toString());
            socket.request(1);
            return null;
        }

        final Semaphore packets = new Semaphore(0);

        @Override
        public CompletionStage<?> onBinary(WebSocket socket, ByteBuffer data, boolean isLast) {
            packets.release();
            socket.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
            end.complete(code + " " + reason);
            return null;
        }

        @Override
        public void onError(WebSocket socket, Throwable error) {
            end.complete("cut");
        }
    }

    @BeforeAll
    static void start() {
        link = new LinkSettings(folder.resolve("aeron"), null, false, false);
        engine = new EngineService(new Arena(20), new EngineSettings(Profile.STANDARD.settings()), link, ns -> {});
        gateway = gateway(LOOPBACK, new WebSettings(null, null, List.of("https://play.example.com"), false, null));
    }

    @AfterAll
    static void stop() {
        gateway.close();
        engine.close();
    }

    @Test
    void theViewerAndTheLibraryComeFromTheJarAndNothingElseDoes() throws Exception {
        HttpResponse<String> page = request("GET", gateway, "/");

        assertThat(page.body()).containsIgnoringCase("<!doctype html>");
        assertThat(page.headers().firstValue("content-security-policy").orElseThrow())
                .contains("default-src 'self'");
        assertThat(request("GET", gateway, "/src/index.js")
                        .headers()
                        .firstValue("content-type")
                        .orElseThrow())
                .startsWith("text/javascript");
        for (String path :
                List.of("/Site.class", "/src/../Site.class", "/src/%2e%2e/viewer/index.html", "/src/none.js")) {
            assertThat(request("GET", gateway, path).statusCode()).as(path).isEqualTo(404);
        }
    }

    @Test
    void aBadMessageClosesItsOwnConnectionOnly() throws Exception {
        var steady = new Tab();
        open(steady, null).sendText(streamRequest(guestToken()), true).join();
        steady.packets.acquire();

        for (byte[] bad : List.of(new byte[3], new byte[1200], new byte[100_000])) {
            var tab = new Tab();
            WebSocket own =
                    open(tab, null).sendText(streamRequest(guestToken()), true).join();
            tab.packets.acquire();
            var unused = own.sendBinary(ByteBuffer.wrap(bad), true);
            assertThat(tab.end.get()).matches("(4010|1009) .*|cut");
        }

        var fragmented = new Tab();
        WebSocket socket = open(fragmented, null)
                .sendText(streamRequest(guestToken()), true)
                .join();
        socket.sendBinary(ByteBuffer.allocate(3000), false)
                .join()
                .sendBinary(ByteBuffer.allocate(3000), false)
                .join();
        assertThat(fragmented.end.get()).startsWith("4010 ");

        steady.packets.drainPermits();
        steady.packets.acquire(2);
        assertThat(steady.end).isNotDone();
    }

    @Test
    void aBadOrExpiredTokenIsRefusedWithItsReason() throws Exception {
        var random = new SplittableRandom(2);
        var player = new Identity("ada", "");
        Map<String, String> codes = Map.of(
                "rubbish",
                "4004 ",
                TokenKey.generate(random)
                        .mint(player, List.of("a:1"), Long.MAX_VALUE, random)
                        .encode(),
                "4004 ",
                KEY.mint(player, List.of("a:1"), 1, random).encode(),
                "4005 ");

        for (Map.Entry<String, String> each : codes.entrySet()) {
            var tab = new Tab();
            open(tab, null).sendText(streamRequest(each.getKey()), true).join();
            assertThat(tab.end.get()).startsWith(each.getValue());
        }
    }

    @Test
    void aClientOfVersion1IsRefusedAndOneOfVersion2IsToldItsCapabilities() throws Exception {
        var old = new Tab();
        open(old, null).sendText(guestToken() + " 7cb1c23b65ad3781 1 0", true).join();
        var later = new Tab();
        open(later, null)
                .sendText("2 " + guestToken() + " 7cb1c23b65ad3781 1 0 ffffffff", true)
                .join();

        assertThat(old.end.get()).startsWith("4003 ");
        assertThat(later.text.get()).isEqualTo("00000000");
    }

    @Test
    void onlyItsOwnOriginAndThoseListedMayConnect() {
        assertThat(open(new Tab(), "https://play.example.com").isOutputClosed()).isFalse();
        assertThat(open(new Tab(), "http://" + Addresses.format(gateway.address()))
                        .isOutputClosed())
                .isFalse();
        assertThatThrownBy(() -> open(new Tab(), "https://other.example.com"))
                .hasCauseInstanceOf(WebSocketHandshakeException.class);
    }

    @ParameterizedTest
    @CsvSource({"false, 403", "true, 200"})
    void beyondLoopbackGuestsNeedTheFlag(boolean allowsGuests, int status) throws Exception {
        try (GatewayService open = gateway(
                new InetSocketAddress("0.0.0.0", 0), new WebSettings(null, null, List.of(), allowsGuests, null))) {
            assertThat(request("POST", open, "/guest").statusCode()).isEqualTo(status);
        }
    }

    @Test
    void withACertificateItSpeaksTls() throws Exception {
        Path store = folder.resolve("tls.p12");
        assertThat(new ProcessBuilder(
                                Path.of(System.getProperty("java.home"), "bin", "keytool")
                                        .toString(),
                                "-genkeypair",
                                "-keyalg",
                                "RSA",
                                "-alias",
                                "a",
                                "-dname",
                                "CN=test",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-storepass",
                                "secret",
                                "-keystore",
                                store.toString())
                        .start()
                        .waitFor())
                .isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        Path certificate = pem("CERTIFICATE", keys.getCertificate("a").getEncoded());
        Path privateKey =
                pem("PRIVATE KEY", keys.getKey("a", "secret".toCharArray()).getEncoded());
        var trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        var tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);

        try (GatewayService secure =
                gateway(LOOPBACK, new WebSettings(certificate, privateKey, List.of(), false, null))) {
            var tab = new Tab();
            HttpClient.newBuilder()
                    .sslContext(tls)
                    .build()
                    .newWebSocketBuilder()
                    .buildAsync(URI.create("wss://127.0.0.1:" + secure.address().getPort() + "/play"), tab)
                    .join()
                    .sendText(streamRequest(guestToken()), true)
                    .join();
            tab.packets.acquire();
        }
        assertThatThrownBy(() -> gateway(LOOPBACK, new WebSettings(privateKey, privateKey, List.of(), false, null)))
                .hasMessageContaining("cannot use --tls-cert");
    }

    private static GatewayService gateway(InetSocketAddress listen, WebSettings web) {
        return new GatewayService(
                listen, IoPath.choose(false), new GatewaySettings(KEY, 100), web, link, Duration.ZERO);
    }

    private static Path pem(String label, byte[] bytes) throws IOException {
        return Files.writeString(
                folder.resolve(label),
                "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END "
                        + label + "-----\n");
    }

    private String guestToken() throws Exception {
        return new ObjectMapper()
                .readTree(request("POST", gateway, "/guest?name=ada").body())
                .get("token")
                .textValue();
    }

    private HttpResponse<String> request(String method, GatewayService to, String path) throws Exception {
        return http.send(
                HttpRequest.newBuilder(
                                URI.create("http://127.0.0.1:" + to.address().getPort() + path))
                        .version(HttpClient.Version.HTTP_1_1)
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private WebSocket open(Tab tab, String origin) {
        WebSocket.Builder builder = http.newWebSocketBuilder();
        return (origin == null ? builder : builder.header("Origin", origin))
                .buildAsync(URI.create("ws://" + Addresses.format(gateway.address()) + "/play"), tab)
                .join();
    }
}
