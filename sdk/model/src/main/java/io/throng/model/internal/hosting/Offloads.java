package io.throng.model.internal.hosting;

import java.util.ArrayDeque;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Slow work for other threads. A few run at once, so their results always fit in the engine's ring; the rest wait here. */
public final class Offloads {
    public static final int MAX_RUNNING = 16;

    private static final int MAX_WAITING = 65_536;

    /** Runs {@code work} on another thread, and then what it returns on the world's. */
    public interface Workers {
        void submit(Supplier<Runnable> work);
    }

    private final Workers workers;
    private final GameGuard guard;
    private final ArrayDeque<Supplier<Runnable>> waiting = new ArrayDeque<>();
    private int running;

    public Offloads(Workers workers, GameGuard guard) {
        this.workers = workers;
        this.guard = guard;
    }

    public <T> void add(Callable<T> work, Consumer<? super T> done, Consumer<Throwable> failed) {
        guard.checkThread();
        if (waiting.size() == MAX_WAITING) {
            throw new IllegalStateException(MAX_WAITING + " pieces of offloaded work are already waiting");
        }
        waiting.add(() -> {
            try {
                T result = work.call();
                return () -> finish(() -> done.accept(result));
            } catch (Exception | Error e) {
                return () -> finish(() -> failed.accept(e));
            }
        });
        startWaiting();
    }

    public boolean isIdle() {
        return running == 0;
    }

    /** A thread for the work, which does not keep the process alive. */
    public static Thread newThread(Runnable task) {
        var thread = new Thread(task, "offload");
        thread.setDaemon(true);
        return thread;
    }

    private void finish(Runnable callback) {
        running--;
        guard.run("offloaded work", callback);
        startWaiting();
    }

    private void startWaiting() {
        for (; running < MAX_RUNNING && !waiting.isEmpty(); running++) {
            workers.submit(waiting.remove());
        }
    }
}
