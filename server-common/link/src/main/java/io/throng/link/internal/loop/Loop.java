package io.throng.link.internal.loop;

import java.util.Arrays;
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

    private final IdleStrategy idle;
    private final Agent agent;
    private volatile AgentRunner runner;
    private volatile Thread thread;

    /**
     * Starts the thread.
     *
     * @param cycle returns whether more work is waiting; if not, the thread idles before the next
     */
    public Loop(String name, IdleStrategy idle, BooleanSupplier cycle, CompletableFuture<Throwable> failure) {
        this.idle = idle;
        agent = new Agent() {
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
        };
        start(Thread.currentThread());
    }

    /** Sleeps a millisecond, which also gathers what arrives into batches. Waking for each datagram costs more than that. */
    public static IdleStrategy sleeping() {
        return new SleepingIdleStrategy(SLEEP_NS);
    }

    public boolean isCurrentThread() {
        return thread.equals(Thread.currentThread());
    }

    /** Whether the thread is inside {@link System#exit}, from which it will never return. This pauses the JVM briefly. Any thread. */
    public boolean isExiting() {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown")
                        && frame.getMethodName().equals("exit"));
    }

    /**
     * If the thread is blocked inside {@link System#exit}, runs {@code prepare} and then repeats the cycle on a new thread. The cycle
     * that was interrupted is never finished. This is cheap while the thread works or sleeps. One caller at a time.
     */
    public void replaceIfExiting(Runnable prepare) {
        // The first thread to exit waits for the shutdown hooks, and any later one is blocked behind it.
        Thread.State state = thread.getState();
        if ((state == Thread.State.WAITING || state == Thread.State.BLOCKED) && isExiting()) {
            prepare.run();
            start(thread);
        }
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

    /** The new thread gets the context class loader of {@code model}, through which a game's libraries find their classes. */
    private void start(Thread model) {
        runner = new AgentRunner(idle, alreadyReported -> {}, null, agent);
        thread = newDaemon(agent.roleName(), runner);
        thread.setContextClassLoader(model.getContextClassLoader());
        thread.start();
    }

    /** A thread that has not been started, and that will not keep the JVM alive. */
    public static Thread newDaemon(String name, Runnable task) {
        var made = new Thread(task, name);
        made.setDaemon(true);
        return made;
    }
}
