package io.throng.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.CounterMetric;
import io.throng.model.ServerWorld;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A game's own routes and metrics, through a real admin port. */
class GameOperationsTest {
    private record Greeting(String name) {}

    private final CompletableFuture<Boolean> isWaiting = new CompletableFuture<>();

    @TempDir
    Path folder;

    @Test
    void aGamesRoutesNeedTheKeyAndAlwaysAnswer() throws IOException {
        try (var running = new Deployment(folder)) {
            running.engine.ask(this::addRoutes).join();

            assertThat(running.post("/game/greet", Map.of("name", "ada")).text())
                    .isEqualTo("[\"ada\",\"world\"]");
            assertThat(running.get("/game/later?name=%C3%A9").text()).isEqualTo("\"\u00e9\"");
            assertThat(List.of("/game/later?name=a", "/game/unknown"))
                    .allMatch(path ->
                            Deployment.send(running.admin, "GET", path, "", "").status() == 401);
            assertThat(List.of("/game/greet", "/game/later", "/game/throws", "/game/", "/game/../players"))
                    .map(path -> running.get(path).status())
                    .containsExactly(405, 400, 500, 404, 404);
            assertThat(running.post("/game/greet", " ".repeat(20_000)).status()).isEqualTo(413);
            assertThat(running.get("/metrics").text()).contains("throng_admin_refusals_total{status=\"500\"} 1.0");

            var silent = CompletableFuture.supplyAsync(() -> running.get("/game/silent"));
            isWaiting.join();
            running.engine.close();
            assertThat(silent.join().status()).isEqualTo(503);
        }
    }

    @Test
    void aGamesTextStaysInsideItsLabelsAndHelp() throws IOException {
        try (var running = new Deployment(folder)) {
            running.engine.ask(GameOperationsTest::addMetrics).join();

            assertThat(running.get("/metrics").text().lines().filter(line -> line.matches(".*(game_|forged).*")))
                    .containsExactly(
                            "# HELP game_answers_total One \\\\ line\\nforged 1",
                            "# TYPE game_answers_total counter",
                            "game_answers_total{correct=\"\",zone=\"?\"} 2.0",
                            "game_answers_total{correct=\"yes\",zone=\"a\\\"} 1\\nforged\\\\u000D\\\\\"} 1.0",
                            "# HELP game_round The round.",
                            "# TYPE game_round gauge",
                            "game_round 0.0");
        }
    }

    private boolean addRoutes(ServerWorld world) {
        world.adminPost(
                "greet",
                request -> request.answer(List.of(
                        request.read(Greeting.class).name,
                        Thread.currentThread().getName())));
        world.adminGet("later", request -> {
            Greeting greeting = request.read(Greeting.class);
            world.offload(greeting::name, request::answer, request::fail);
        });
        world.adminGet("throws", request -> {
            throw new IllegalStateException("on purpose");
        });
        world.adminGet("silent", request -> isWaiting.complete(true));
        return true;
    }

    private static boolean addMetrics(ServerWorld world) {
        CounterMetric answers = world.counter("answers", "One \\ line\nforged 1", "zone", "correct");
        answers.increment("a\"} 1\nforged\r\\", "yes");
        // Both halves of a surrogate pair would be written as the same question mark.
        answers.increment("\ud800", "");
        answers.increment("\ud801", "");
        world.gauge("round", "The round.");
        world.gauge("unused", "It has no series yet.", "zone");
        return true;
    }
}
