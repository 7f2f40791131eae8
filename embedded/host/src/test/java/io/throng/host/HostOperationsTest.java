package io.throng.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ActorTypes;
import io.throng.model.GameMode;
import io.throng.model.ServerWorld;
import io.throng.model.WorldSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class HostOperationsTest implements GameMode {
    private static final WorldSettings SETTINGS = WorldSettings.STANDARD.withoutCheckpoint();

    private record Rules(int lives) {}

    @Override
    public void declare(ActorTypes types) {}

    @Override
    public Optional<Record> defaultSettings() {
        return Optional.of(new Rules(3));
    }

    @Test
    void aHostTakesTheGamesSettings() {
        try (var host = ThrongHost.start(this, SETTINGS.withGameSettings(new Rules(5)))) {
            assertThat(host.onServer(world -> world.settings(Rules.class)).join())
                    .isEqualTo(new Rules(5));
        }
        assertThatThrownBy(() -> ThrongHost.start(this, SETTINGS.withGameSetting("lives", "many")))
                .hasMessageContaining("game.lives has a bad value");
    }

    @Test
    void eachThreadsPostsRunInOrderOnTheWorldsThreadAndNoneIsLostToAStop() {
        List<List<Integer>> seen = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        ServerWorld server;
        try (var host = ThrongHost.start(this, SETTINGS)) {
            server = host.onServer(world -> world).join();
            assertThat(CompletableFuture.supplyAsync(
                                    () -> Thread.currentThread().getName(), server::post)
                            .join())
                    .isEqualTo("throng-world");
            seen.parallelStream()
                    .forEach(own -> IntStream.range(0, 10_000).forEach(i -> server.post(() -> own.add(i))));
        }

        assertThat(seen).containsOnly(IntStream.range(0, 10_000).boxed().toList());
        assertThatThrownBy(() -> server.post(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }
}
