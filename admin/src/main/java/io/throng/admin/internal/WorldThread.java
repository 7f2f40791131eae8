package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import io.throng.admin.internal.http.Refusal;
import io.throng.engine.internal.service.EngineService;
import io.throng.engine.internal.service.NotPrimaryException;
import io.throng.engine.internal.world.GameWorld;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** How a route reaches the world. */
interface WorldThread {
    int TIMEOUT_SECONDS = 5;

    /** See {@link EngineService#command}. */
    <T> CompletableFuture<T> command(Function<GameWorld, T> action);

    /** Waits for the engine, and turns its failures into refusals. */
    static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw new Refusal(
                        HTTP_UNAVAILABLE,
                        "the engine has not answered in " + TIMEOUT_SECONDS
                                + " s; it will still do this if it recovers");
            }
            if (e.getCause() instanceof NotPrimaryException) {
                throw new Refusal(HTTP_UNAVAILABLE, NotPrimaryException.MESSAGE);
            }
            if (e.getCause() instanceof RejectedExecutionException) {
                throw new Refusal(HTTP_UNAVAILABLE, "the engine has too many tasks waiting; try again");
            }
            throw e;
        }
    }
}
