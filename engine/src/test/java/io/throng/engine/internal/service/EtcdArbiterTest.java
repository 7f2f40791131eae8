package io.throng.engine.internal.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.throng.engine.internal.takeover.Arbiter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(
        named = "throng.etcd",
        matches = "true",
        disabledReason = "it needs etcd on the PATH; scripts/test turns it on where it can")
class EtcdArbiterTest extends ArbiterContract {
    private static Etcd etcd;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        etcd = new Etcd(folder);
    }

    @AfterAll
    static void stop() {
        etcd.close();
    }

    @Override
    Arbiter connect() {
        return new EtcdArbiter(List.of(etcd.url), null);
    }

    @Test
    void membersThatAreDownOrSilentArePassedOver() throws IOException {
        try (var silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            var arbiter = new EtcdArbiter(List.of(Etcd.freeUrl(), urlOf(silent.getLocalPort()), etcd.url), null);

            assertThat(arbiter.compareAndSet(world, null, FIRST).join()).contains(FIRST);
            assertThat(arbiter.compareAndSet(world, FIRST, SECOND).join()).contains(SECOND);
        }
    }

    /** A web server's empty answer must not be read as "there is no such world", which would end a primary. */
    @Test
    void aFailureSaysWhatIsWrongWithEachMember() throws IOException {
        HttpServer other = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        other.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(new byte[] {'{', '}'});
            }
        });
        other.start();
        try (var silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            List<URI> members = List.of(
                    Etcd.freeUrl(),
                    urlOf(silent.getLocalPort()),
                    urlOf(other.getAddress().getPort()));

            assertThatThrownBy(new EtcdArbiter(members, null).compareAndSet(world, FIRST, SECOND)::join)
                    .hasMessageContainingAll(
                            members.get(0).getAuthority() + ": cannot connect",
                            members.get(1).getAuthority() + ": request timed out",
                            members.get(2).getAuthority() + ": HTTP 200, which is not an answer of etcd");
        } finally {
            other.stop(0);
        }
    }

    @Test
    void aLoginIsRenewedWhenEtcdDropsItsTokenAndAWrongOneIsNotShown(@TempDir Path folder) throws IOException {
        try (var guarded = new Etcd(folder)) {
            List<URI> url = List.of(guarded.url);
            var root = new EtcdArbiter.Login("root", "open:sesame");
            var anyone = new EtcdClient(url, null);
            anyone.post("/v3/auth/user/add", Map.of("name", "root", "password", root.password()))
                    .join();
            anyone.post("/v3/auth/role/add", Map.of("name", "root")).join();
            anyone.post("/v3/auth/user/grant", Map.of("user", "root", "role", "root"))
                    .join();
            anyone.post("/v3/auth/enable", Map.of()).join();
            var arbiter = new EtcdArbiter(url, root);
            assertThat(arbiter.compareAndSet(world, null, FIRST).join()).contains(FIRST);

            // Turning authentication off and on makes every token invalid.
            new EtcdClient(url, root).post("/v3/auth/disable", Map.of()).join();
            anyone.post("/v3/auth/enable", Map.of()).join();

            assertThat(arbiter.compareAndSet(world, FIRST, SECOND).join()).contains(SECOND);
            var wrong = new EtcdArbiter(url, new EtcdArbiter.Login("root", "hunter2"));
            assertThatThrownBy(wrong.forget(world)::join)
                    .hasMessageContaining("authentication failed")
                    .hasMessageNotContaining("hunter2");
            assertThatThrownBy(new EtcdArbiter(url, null).forget(world)::join)
                    .hasMessageContaining("user name is empty");
        }
    }

    private static URI urlOf(int port) {
        return URI.create("http://127.0.0.1:" + port);
    }
}
