package io.throng.engine.internal.operations;

import static java.util.Objects.requireNonNull;

import io.throng.model.internal.hosting.GameGuard;
import java.util.ArrayDeque;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Work that other threads have posted to the world. It waits here and not in the ring, so that a burst takes no room from
 * clients' input or from the results of offloaded work.
 */
public final class Posts {
    public static final int MAX_WAITING = 65_536;

    /** The most that run before the engine looks for a tick again. */
    public static final int BATCH = 1024;

    private final GameGuard guard;

    // The lock of this object guards the queue and isClosed. The count is for a look without the lock.
    private final ArrayDeque<Runnable> queue = new ArrayDeque<>();
    private boolean isClosed;
    private volatile int waiting;

    private volatile Runnable wake = () -> {};

    public Posts(GameGuard guard) {
        this.guard = guard;
    }

    /** Sets what wakes the world's thread when there is work for it. */
    public void wakeWith(Runnable next) {
        wake = next;
    }

    /** Any thread. */
    public void add(Runnable work) {
        if (enqueue(requireNonNull(work, "work")) == 1) {
            wake.run();
        }
    }

    /** Runs a batch. Work that is posted meanwhile waits for the next batch. The world's thread only. */
    public void runBatch() {
        int count = waiting;
        if (count > 0) {
            run(Math.min(count, BATCH));
            if (waiting > 0) {
                wake.run();
            }
        }
    }

    /** Refuses further work, and runs all that was accepted. The world's thread only. */
    public void finish() {
        close();
        run(waiting);
    }

    /** Refuses further work. Any thread. */
    public synchronized void close() {
        isClosed = true;
    }

    /** Refuses further work and returns true, unless some is waiting. */
    public synchronized boolean closeIfEmpty() {
        isClosed |= queue.isEmpty();
        return queue.isEmpty();
    }

    public synchronized void reopen() {
        isClosed = false;
    }

    private void run(int count) {
        for (int i = 0; i < count; i++) {
            guard.run("posted work", requireNonNull(take()));
        }
    }

    private synchronized int enqueue(Runnable work) {
        if (isClosed) {
            throw new RejectedExecutionException("the world is stopping, or has stopped, or runs on another engine");
        }
        if (queue.size() == MAX_WAITING) {
            throw new RejectedExecutionException(
                    MAX_WAITING + " pieces of posted work are already waiting; try again later");
        }
        queue.add(work);
        waiting = queue.size();
        return queue.size();
    }

    private synchronized @Nullable Runnable take() {
        Runnable work = queue.poll();
        waiting = queue.size();
        return work;
    }
}
