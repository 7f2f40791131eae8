package io.throng.client.internal.world;

import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.hosting.Offloads;
import io.throng.model.internal.hosting.Timers;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;

/** A client's timers and offloaded work, whose callbacks all run inside a poll. */
final class Schedule {
    final Timers timers;
    final Offloads offloads;

    /** Bounded by the number of offloads that may run at once. */
    private final Queue<Runnable> results = new ConcurrentLinkedQueue<>();

    private long elapsedNs;

    Schedule(GameGuard guard, Executor workers) {
        timers = new Timers(guard);
        offloads = new Offloads(work -> workers.execute(() -> results.add(work.get())), guard);
    }

    void advance(long sinceLastNs) {
        for (int left = results.size(); left > 0; left--) {
            results.remove().run();
        }
        elapsedNs += sinceLastNs;
        timers.advanceTo(elapsedNs);
    }
}
