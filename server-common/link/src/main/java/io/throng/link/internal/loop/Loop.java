package io.throng.link.internal.loop;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.agrona.concurrent.Agent;
import org.agrona.concurrent.AgentRunner;
import org.agrona.concurrent.AgentTerminationException;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;

/**
 * A daemon thread on which an {@link AgentRunner} repeats one duty cycle. Unlike a plain agent it ends at its first exception, and completes
 * {@code failure}: Throng's own code throws only on a broken invariant, and carrying on would hide that.
 */
public final class Loop implements AutoCloseable {
    private static final long SLEEP_NS = 1_000_000;
    private static final int CLOSE_SECONDS = 5;

    private final AgentRunner runner;
    private final Thread thread;

    /**
     * Starts the thread.
     *
     * @param cycle returns whether more work is waiting; if not, the thread idles before the next
     */
    public Loop(String name, IdleStrategy idle, BooleanSupplier cycle, CompletableFuture<Throwable> failure) {
        runner = new AgentRunner(idle, alreadyReported -> {}, null, new Agent() {
            @Override
            public int doWork() {
                try {
                    boolean hasMore = cycle.getAsBoolean();
                    // Game code may leave the thread interrupted, which the runner would take for an order to stop.
                    Thread.interrupted();
                    return hasMore ? 1 : 0;
                } catch (Throwable e) {
                    failure.complete(e);
                    throw new AgentTerminationException(e);
                }
            }

            @Override
            public String roleName() {
                return name;
            }
        });
        thread = AgentRunner.startOnThread(runner, task -> newDaemon(name, task));
    }

    /** Sleeps a millisecond, which also gathers what arrives into batches. Waking for each datagram costs more than that. */
    public static IdleStrategy sleeping() {
        return new SleepingIdleStrategy(SLEEP_NS);
    }

    public boolean isCurrentThread() {
        return thread.equals(Thread.currentThread());
    }

    /** Wakes the thread if it is asleep, and otherwise makes it skip its next sleep. Any thread. */
    public void wake() {
        LockSupport.unpark(thread);
    }

    /** Waits only a few seconds, since the runner would wait for ever on a game that is stuck in its tick. */
    @Override
    public void close() {
        CompletableFuture.runAsync(
                        runner::close, task -> newDaemon("close", task).start())
                .completeOnTimeout(null, CLOSE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** A thread that has not been started, and that will not keep the JVM alive. */
    public static Thread newDaemon(String name, Runnable task) {
        var made = new Thread(task, name);
        made.setDaemon(true);
        return made;
    }
}
