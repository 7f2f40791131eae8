package io.throng.link.internal.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LoopTest {
    private final CompletableFuture<Throwable> failure = new CompletableFuture<>();
    private final AtomicInteger cycles = new AtomicInteger();

    @Test
    void anExceptionEndsItAndIsReported() {
        var broken = new IllegalStateException("broken");
        var loop = new Loop(
                "test",
                Loop.sleeping(),
                () -> {
                    cycles.incrementAndGet();
                    throw broken;
                },
                failure);

        assertThat(failure).succeedsWithin(Duration.ofSeconds(20)).isSameAs(broken);
        loop.close();
        assertThat(cycles).hasValue(1);
    }

    @Test
    void aCycleThatInterruptsItsThreadDoesNotEndIt() {
        var third = new CompletableFuture<Boolean>();
        var loop = new Loop(
                "test",
                Loop.sleeping(),
                () -> {
                    Thread.currentThread().interrupt();
                    return cycles.incrementAndGet() == 3 && third.complete(true);
                },
                failure);

        assertThat(third).succeedsWithin(Duration.ofSeconds(20));
        loop.close();
        assertThat(failure).isNotDone();
    }
}
