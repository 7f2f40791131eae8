package io.throng.engine.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.engine.internal.TinyWorld;
import io.throng.engine.internal.TinyWorld.Crate;
import io.throng.engine.internal.counters.EngineCounter;
import io.throng.engine.internal.levels.LevelText;
import io.throng.engine.internal.world.GameWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

/** The test is both the ring's producer and its consumer, and it runs offloaded work by hand. */
class EngineTest {
    private static final long TICK_NS = TinyWorld.SETTINGS.tickNs();

    private final List<Runnable> offloaded = new ArrayList<>();
    private final List<Integer> checkpointTicks = new ArrayList<>();
    private final Engine engine = new Engine(
            types -> types.add(Crate.class, Crate::new),
            LevelText.NONE,
            new EngineSettings(TinyWorld.SETTINGS),
            1,
            offloaded::add,
            0);
    private final Inbox inbox = engine.inbox();
    private final GameWorld world = engine.world();
    private long nowNs;

    @Test
    void aTickIsQueuedWhenItIsDueAndNoSooner() {
        inbox.offerTicks(TICK_NS - 1);
        assertThat(engine.poll()).isFalse();

        inbox.offerTicks(TICK_NS);
        assertThat(engine.poll()).isTrue();
        assertThat(inbox.untilTickNs(TICK_NS)).isEqualTo(TICK_NS);
    }

    @Test
    void aLateEngineCatchesUpByFourTicksOneAPollAndSkipsTheRest() {
        nowNs = 10 * TICK_NS;
        inbox.offerTicks(nowNs);

        assertThat(Stream.generate(engine::poll).limit(5)).containsExactly(true, true, true, true, false);
        ticks(1);
        assertThat(world.tick()).isEqualTo(5);
        assertThat(world.parts.counters.get(EngineCounter.TICKS_SKIPPED)).isEqualTo(6);
    }

    @Test
    void tasksAndTicksStillFitWhenInputHasTakenAllItsRoom() {
        while (inbox.room() > 0) {
            inbox.offerMessage(new UnsafeBuffer(new byte[1]), 0, 1, 0);
        }

        assertThat(IntStream.range(0, 100)
                        .filter(i -> inbox.offerTask(unused -> {}))
                        .count())
                .isEqualTo(64);
        inbox.offerTicks(4 * TICK_NS);

        assertThat(Stream.generate(engine::poll).limit(4)).containsOnly(true);
        assertThat(inbox.offerTask(unused -> {})).isTrue();
    }

    @Test
    void aQuestionRunsInItsPlaceBetweenTicksAndItsFailureStaysInItsAnswer() {
        CompletableFuture<Integer> before = inbox.ask(GameWorld::tick);
        inbox.offerTicks(TICK_NS);
        CompletableFuture<Object> failed = inbox.ask(unused -> {
            throw new IllegalStateException();
        });
        CompletableFuture<Integer> after = inbox.ask(GameWorld::tick);

        engine.poll();
        engine.poll();

        assertThat(before).isCompletedWithValue(0);
        assertThat(failed).isCompletedExceptionally();
        assertThat(after).isCompletedWithValue(1);
    }

    @Test
    void aBanBringsACheckpointForwardToAQuarterOfASecondAfterTheLast() {
        engine.checkpointTo(capture -> checkpointTicks.add(world.tick()), Duration.ofNanos(30 * TICK_NS));
        ticks(30);

        world.ban("mallory", "cheating");
        ticks(40);

        // A quarter of a second is 7.5 ticks.
        assertThat(checkpointTicks).containsExactly(30, 38, 68);
    }

    @Test
    void aStopWaitsForOffloadedWorkAndThenTakesALastCheckpoint() {
        engine.checkpointTo(capture -> checkpointTicks.add(world.tick()), Duration.ofHours(1));
        world.offload(() -> 0, result -> {}, failure -> {});
        CompletableFuture<List<String>> losses = engine.stop(Duration.ofSeconds(10));
        ticks(5);
        assertThat(losses).isNotDone();

        offloaded.remove(0).run();
        ticks(3);

        assertThat(losses).isCompletedWithValue(List.of());
        assertThat(checkpointTicks).containsExactly(6);
    }

    private void ticks(int count) {
        for (int i = 0; i < count; i++) {
            nowNs += TICK_NS;
            inbox.offerTicks(nowNs);
            engine.poll();
        }
    }
}
