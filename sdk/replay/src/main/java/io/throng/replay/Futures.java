package io.throng.replay;

import io.throng.model.Payload;
import io.throng.model.Transfer;
import io.throng.model.World;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Adapts the world's callbacks to futures, which complete on the game's thread. */
final class Futures {
    private Futures() {}

    static <T> CompletableFuture<T> offload(World world, Callable<T> work) {
        var result = new CompletableFuture<T>();
        world.offload(work, result::complete, result::completeExceptionally);
        return result;
    }

    static CompletableFuture<Payload> of(Transfer transfer) {
        var result = new CompletableFuture<Payload>();
        transfer.onDone(result::complete)
                .onFailed(failure -> result.completeExceptionally(ReplayException.of(failure)));
        return result;
    }

    static <T> CompletableFuture<T> refuse(ReplayException.Reason reason, String message) {
        return CompletableFuture.failedFuture(new ReplayException(reason, message));
    }

    /** Runs {@code done} or {@code failed} when the future completes. A {@link CompletionException} is unwrapped first. */
    static <T> void then(CompletableFuture<T> future, Consumer<T> done, Consumer<Throwable> failed) {
        var unused = future.whenComplete((result, failure) -> {
            try {
                if (failure == null) {
                    done.accept(result);
                } else {
                    failed.accept(
                            failure instanceof CompletionException && failure.getCause() != null
                                    ? failure.getCause()
                                    : failure);
                }
            } catch (RuntimeException e) {
                // The future would otherwise swallow the exception.
                LoggerFactory.getLogger(Replays.class).error("A replay's callback threw", e);
            }
        });
    }
}
