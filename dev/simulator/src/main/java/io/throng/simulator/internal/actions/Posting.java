package io.throng.simulator.internal.actions;

import io.throng.model.ServerWorld;
import io.throng.model.Takeover;
import io.throng.simulator.internal.stage.Invariant;
import io.throng.simulator.internal.stage.Move;
import io.throng.simulator.internal.stage.Stage;
import io.throng.simulator.internal.stage.Violation;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Posts numbered work to the world, and checks that each piece runs once, in order, on the world's thread, and before the next tick. */
public final class Posting implements Invariant {
    private static final String PROMISE = "posts";
    private static final int LARGEST_BURST = 20;

    private final Stage stage;
    private final Runnable countRun;
    private final Thread worldThread = Thread.currentThread();
    private int posted;
    private int run;

    public Posting(Stage stage) {
        this.stage = stage;
        countRun = stage.counts.checker("posted-work");
    }

    public List<Move> moves() {
        return List.of(new Move("post", 1, () -> {
            int count = 1 + stage.random.nextInt(LARGEST_BURST);
            if (stage.random.nextBoolean()) {
                post(count);
            } else {
                // Waiting for the other thread keeps the run the same for a seed.
                CompletableFuture.runAsync(() -> post(count), task -> new Thread(task, "poster").start())
                        .join();
            }
            return true;
        }));
    }

    @Override
    public void onServerTick() {
        if (run != posted) {
            throw new Violation(PROMISE, "a tick began with only " + run + " of " + posted + " pieces run");
        }
    }

    /** A crash loses the work that is waiting, and a handover leaves none. */
    @Override
    public void onTakeover(Takeover takeover) {
        if (takeover.wasPlanned() && run != posted) {
            throw new Violation(PROMISE, "a handover lost " + (posted - run) + " pieces");
        }
        run = posted;
    }

    private void post(int count) {
        ServerWorld world = stage.server();
        int runBefore = run;
        for (int i = 0; i < count; i++) {
            int number = ++posted;
            world.post(() -> {
                if (stage.timeline.hears(world)) {
                    onRun(number);
                }
            });
        }
        if (run != runBefore) {
            throw new Violation(PROMISE, "work ran inside the call that posted it");
        }
    }

    private void onRun(int number) {
        if (number != run + 1 || !Thread.currentThread().equals(worldThread)) {
            throw new Violation(
                    PROMISE, "piece " + number + " ran after piece " + run + ", on " + Thread.currentThread());
        }
        run = number;
        countRun.run();
    }
}
