package io.throng.testkit.internal.sim;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;

/** Runs offloaded work on the simulated clock: at once, or after a delay that stands for the time that it takes. */
public final class SimWorkers implements Executor {
    private record Piece(long dueNs, Runnable work) {}

    private final List<Piece> running = new ArrayList<>();
    private long delayNs;
    private long nowNs;

    /** For work that starts from now on. */
    public void setDelay(Duration delay) {
        delayNs = delay.toNanos();
    }

    @Override
    public void execute(Runnable work) {
        if (delayNs == 0) {
            work.run();
        } else {
            running.add(new Piece(nowNs + delayNs, work));
        }
    }

    void advanceTo(long timeNs) {
        nowNs = timeNs;
        if (!running.isEmpty()) {
            List<Piece> due =
                    running.stream().filter(piece -> piece.dueNs <= nowNs).toList();
            running.removeIf(piece -> piece.dueNs <= nowNs);
            due.forEach(piece -> piece.work.run());
        }
    }
}
