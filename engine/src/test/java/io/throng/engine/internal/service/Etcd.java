package io.throng.engine.internal.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** A real etcd server on loopback, from the PATH. It ends by itself, should the test be killed. */
final class Etcd implements AutoCloseable {
    final URI url = freeUrl();
    private final Process process;

    Etcd(Path folder) throws IOException {
        URI peers = freeUrl();
        Path log = folder.resolve("etcd.log");
        String command = "timeout 300 etcd --data-dir data --listen-client-urls " + url + " --advertise-client-urls "
                + url + " --listen-peer-urls " + peers + " --initial-advertise-peer-urls " + peers
                + " --initial-cluster default=" + peers + " --bcrypt-cost 4";
        process = new ProcessBuilder(command.split(" ", -1))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        var client = new EtcdClient(List.of(url), null);
        long endNs = System.nanoTime() + 60_000_000_000L;
        while (client.post("/v3/kv/range", Map.of("key", "eA=="))
                .handle((answer, failure) -> failure != null)
                .join()) {
            assertThat(process.isAlive() && System.nanoTime() < endNs)
                    .as(Files.readString(log))
                    .isTrue();
            LockSupport.parkNanos(50_000_000);
        }
    }

    /** An address at which nothing listens. */
    static URI freeUrl() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return URI.create("http://127.0.0.1:" + socket.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
