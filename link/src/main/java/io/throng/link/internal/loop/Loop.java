package io.throng.link.internal.loop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;

/**
 * A thread that repeats one duty cycle. An exception ends it and completes {@code failure}: the framework's own code
 * throws only on a broken invariant, and carrying on would hide it.
 */
public final class Loop implements AutoCloseable {
    private static final long SLEEP_NS = 1_000_000;

    private final Thread thread;
    private volatile boolean running = true;

    /**
     * Starts the thread.
     *
     * @param cycle returns whether more work is waiting; if not, the thread idles before the next
     *
     */
    public Loop(String name, IdleStrategy idle, BooleanSupplier cycle, CompletableFuture<Throwable> failure) {

        thread = new Thread(
                () -> {
                    while (running) {
                        idle.idle(cycle.getAsBoolean() ? 1 : 0);
                    }
                },
                name);
        thread.setUncaughtExceptionHandler((unused, cause) -> failure.complete(cause));
        thread.setDaemon(true);
        thread.start();
    }

    /** Sleeps a millisecond, which also gathers what arrives into batches. Waking for each datagram costs more than it. */
    public static IdleStrategy sleeping() {
        return new SleepingIdleStrategy(SLEEP_NS);
    }

    public boolean isCurrentThread() {
        return thread.equals(Thread.currentThread());
    }

    /** Cuts its sleep short, or else the next. Any thread. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    @Override
    public void close() {
        running = false;
        try {
            thread.join(5000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
