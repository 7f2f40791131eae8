package io.throng.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.model.ServerWorld;
import io.throng.testkit.TestWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PostTest {
    private static final int BOUND = 65_536;

    private final TestWorld world = TestWorld.of(() -> types -> {});
    private final ServerWorld server = world.server();
    private final List<Integer> seen = new ArrayList<>();

    @Test
    void aFullQueueRefusesMoreAndRunsInOrderWithoutHoldingUpTicks() {
        CompletableFuture.runAsync(() -> IntStream.range(0, BOUND).forEach(i -> server.post(() -> seen.add(i))))
                .join();
        assertThatThrownBy(() -> server.post(() -> seen.add(-1))).isInstanceOf(RejectedExecutionException.class);
        assertThat(seen).isEmpty();

        world.tick();
        assertThat(seen.size()).isBetween(1, BOUND - 1);
        world.runUntil("all has run", () -> seen.size() == BOUND);

        assertThat(seen).isEqualTo(IntStream.range(0, BOUND).boxed().toList());
    }

    @Test
    void workThatThrowsOrPostsItselfAgainStopsNothing() {
        List<Throwable> thrown = world.expectExceptions();
        server.post(() -> {
            throw new IllegalStateException();
        });
        postForEver();

        world.tick();
        world.tick();

        assertThat(thrown).hasSize(1);
        assertThat(seen).contains(0, 1);
    }

    @Test
    void aStopRunsAllThatWasAcceptedBeforePlayersLeaveAndThenRefuses() {
        world.join();
        for (int i = 0; i < BOUND; i++) {
            server.post(() -> seen.add(server.connections().size()));
        }

        world.stop();

        assertThat(seen).hasSize(BOUND).containsOnly(1);
        assertThatThrownBy(() -> server.post(() -> {}))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("stopped");
    }

    private void postForEver() {
        server.post(() -> {
            seen.add(server.tick());
            postForEver();
        });
    }
}
