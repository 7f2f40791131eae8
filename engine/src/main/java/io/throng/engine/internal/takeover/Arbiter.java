package io.throng.engine.internal.takeover;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps each world's present term, outside any engine. No method blocks, and a future fails if the arbiter cannot be reached. */
public interface Arbiter {
    /** A period in which one engine is the primary. */
    record Term(int number, long engineId) {}

    /**
     * Atomically replaces the world's term with {@code next} if it is {@code expected}, which is null for none. Completes with the term
     * that the arbiter has afterwards. A request that fails may still have taken effect.
     */
    CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next);

    /** Completes with the world's term. This is only for reporting, since the term may change at any moment. */
    CompletableFuture<Optional<Term>> read(long worldId);

    /** Deletes the term of a world that has ended. */
    CompletableFuture<?> forget(long worldId);
}
