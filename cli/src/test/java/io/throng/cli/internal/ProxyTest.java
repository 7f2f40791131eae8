package io.throng.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Behind nginx with its default settings, every request comes from loopback and names a loopback host. */
class ProxyTest {
    @TempDir
    Path folder;

    @Test
    void onlyTheSecretInThePrintedAddressGetsAGuestToken() throws Exception {
        Optional<String> nginx = Stream.of("/usr/sbin/nginx", "/usr/bin/nginx", "/usr/local/bin/nginx")
                .filter(path -> Files.isExecutable(Path.of(path)))
                .findFirst();
        assumeTrue(nginx.isPresent() || System.getenv("THRONG_REQUIRE_ALL") != null, "nginx is not installed");
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        try (var up = new Launched(
                        folder, "up --actors 0 --listen 127.0.0.1:0 --warm-up 0 --aeron-dir link".split(" ", -1))
                .awaitRunning()) {
            Path settings = Files.writeString(folder.resolve("nginx.conf"), """
                    daemon off; master_process off; pid nginx.pid; events {}
                    http {
                      access_log off;
                      client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                      server { listen 127.0.0.1:%d; location / { proxy_pass http://%s; } }
                    }""".formatted(port, up.address()));
            Process proxy = new ProcessBuilder(
                            nginx.orElseThrow(), "-p", folder.toString(), "-e", "errors", "-c", settings.toString())
                    .start();
            try {
                Launched.await("nginx listens", () -> Files.exists(folder.resolve("nginx.pid")) || !proxy.isAlive());
                String secret = up.output().replaceAll("(?s).*See it at \\S+#guest=(\\S+).*", "$1");

                assertThat(Stream.of("", secret.substring(1), secret).map(body -> askAsGuest(port, body)))
                        .containsExactly(403, 403, 200);
            } finally {
                proxy.destroy();
                proxy.waitFor();
            }
        }
    }

    private static int askAsGuest(int port, String body) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/guest"))
                .version(HttpClient.Version.HTTP_1_1)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        return HttpClient.newHttpClient()
                .sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                .join()
                .statusCode();
    }
}
