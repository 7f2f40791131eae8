package io.throng.engine.internal.service;

import io.throng.base.internal.limits.Timeouts;
import io.throng.engine.internal.core.Engine;
import io.throng.link.internal.loop.Loop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.agrona.LangUtil;

/** Waits for an engine to start and to stop, for whoever runs its threads. */
public final class Lifecycle {
    /** The time allowed for the game's hooks and the clients' last calls, on top of the wait for offloaded work. */
    private static final Duration HOOKS_LIMIT = Duration.ofSeconds(10);

    private static final long WATCH_NS = 1_000_000;

    private Lifecycle() {}

    /**
     * Returns once the game has started, or throws the exception that prevented it.
     *
     * @param failure completes if one of the engine's threads dies
     */
    public static void awaitStart(Engine engine, CompletableFuture<Throwable> failure) {
        if (CompletableFuture.anyOf(engine.started(), failure).join() instanceof Throwable cause) {
            LangUtil.rethrowUnchecked(cause);
        }
    }

    /**
     * Stops the world cleanly while its threads still run, and returns a description of anything that was lost. If the
     * game has called {@link System#exit} on the world's thread, or does so during the stop, a new thread carries on.
     *
     * @param world the loop that polls the engine
     */
    public static List<String> awaitStop(
            Engine engine, Loop world, Duration limit, CompletableFuture<Throwable> failure) {
        String skipped = ", so players may not have left, and there is no last checkpoint";
        Duration patience = limit.plus(HOOKS_LIMIT);
        CompletableFuture<List<String>> stopped = engine.stop(limit);
        // The world's thread may be in a long pause, which gets the same time limit as any other pause.
        CompletableFuture<Object> begun = CompletableFuture.anyOf(engine.stopping(), failure)
                .completeOnTimeout(false, Timeouts.SERVER_NS, TimeUnit.NANOSECONDS);
        if (await(begun, engine, world).equals(false)) {
            return List.of("the world's thread never finished its tick" + skipped);
        }
        CompletableFuture<List<String>> ended = stopped.applyToEither(
                        failure.thenApply(cause -> List.of("the engine had failed" + skipped)), losses -> losses)
                .completeOnTimeout(
                        List.of("the world's thread was still busy after " + patience.toSeconds() + " s" + skipped),
                        patience.toNanos(),
                        TimeUnit.NANOSECONDS);
        return await(ended, engine, world);
    }

    /** The JVM announces only the first call of {@link System#exit}, so this has to watch the world's thread for others. */
    private static <T> T await(CompletableFuture<T> result, Engine engine, Loop world) {
        while (!result.isDone()) {
            world.replaceIfExiting(engine::onThreadLost);
            LockSupport.parkNanos(WATCH_NS);
        }
        return result.join();
    }
}
