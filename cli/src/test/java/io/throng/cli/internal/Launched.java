package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The throng command in a process of its own. */
final class Launched implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    private final Process process;
    private final Path output;

    Launched(Path folder, String... arguments) throws IOException {
        this(folder, List.of(), Throng.class, arguments);
    }

    /** Any main class, under a {@code wrapper} that passes on SIGTERM. */
    Launched(Path folder, List<String> wrapper, Class<?> main, String... arguments) throws IOException {
        this(folder, wrapper, System.getProperty("java.class.path"), main, arguments);
    }

    Launched(Path folder, List<String> wrapper, String classPath, Class<?> main, String... arguments)
            throws IOException {
        output = Files.createTempFile(folder, "output", ".txt");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                classPath,
                main.getName()));
        command.addAll(0, wrapper);
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> name.startsWith("THRONG_"));
        builder.environment().put("THRONG_ADMIN", "127.0.0.1:0");
        builder.environment().put("THRONG_DRAIN_TIME", "0s");
        process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    static void await(String what, BooleanSupplier isDone) {
        for (long endNs = System.nanoTime() + PATIENCE.toNanos();
                !isDone.getAsBoolean();
                LockSupport.parkNanos(5_000_000)) {
            assertThat(System.nanoTime()).as("waiting until " + what).isLessThan(endNs);
        }
    }

    Launched awaitRunning() {
        await("it runs", () -> output().contains("Ctrl-C") || !process.isAlive());
        assertThat(output()).contains("Ctrl-C");
        return this;
    }

    String address() {
        return output().replaceAll("(?s).*listens on (\\S+).*", "$1");
    }

    String adminAddress() {
        return output().replaceAll("(?s).*admin routes are at http://([^/]+)/.*", "$1");
    }

    /** The body that its admin port answers with, whatever the status. */
    String get(String path) {
        return send(request(path)).body();
    }

    /** Asks its admin port with the admin key, and returns the status and then the body. */
    String ask(String path) {
        return ask(request(path));
    }

    /** As {@link #ask}, with a JSON body. */
    String post(String path, String json) {
        return ask(request(path).POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    private String ask(HttpRequest.Builder request) {
        try {
            String key = Files.readAllLines(output.resolveSibling(".throng/admin.key"))
                    .get(0);
            var answer = send(request.header("Authorization", "Bearer " + key));
            return answer.statusCode() + " " + answer.body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://" + adminAddress() + path));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    void signal(String name) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Sends SIGTERM, and does not wait. */
    void terminate() {
        process.destroy();
    }

    int exitCode() {
        await("it exits", () -> !process.isAlive());
        return process.exitValue();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void tell(String line) throws IOException {
        process.outputWriter(UTF_8).append(line).append('\n').flush();
    }

    long pid() {
        return process.pid();
    }

    String output() {
        try {
            return Files.readString(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A wrapper cannot pass SIGKILL on, so its child gets one too. */
    void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        exitCode();
    }

    void stop() {
        process.destroy();
        exitCode();
    }

    @Override
    public void close() {
        stop();
    }
}
