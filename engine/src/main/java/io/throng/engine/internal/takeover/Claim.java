package io.throng.engine.internal.takeover;

import static java.util.Objects.requireNonNullElse;

import io.throng.base.internal.text.Escapes;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the arbiter for one change of term until it answers. Asking twice is safe, since a term names the engine that holds it. */
final class Claim {
    private static final Logger LOG = LoggerFactory.getLogger(Claim.class);
    private static final long RETRY_NS = 100_000_000;

    enum Outcome {
        PENDING,
        WON,

        /** The arbiter has another term. */
        LOST,

        /** The arbiter has no term for this world. */
        UNKNOWN
    }

    final Arbiter.Term next;
    private final Arbiter arbiter;
    private final Supplier<CompletableFuture<Optional<Arbiter.Term>>> request;
    private @Nullable CompletableFuture<Optional<Arbiter.Term>> answer;
    private @Nullable String trouble;
    private long retryNs;

    Claim(Arbiter arbiter, long worldId, Arbiter.@Nullable Term expected, Arbiter.Term next) {
        this.arbiter = arbiter;
        this.next = next;
        request = () -> arbiter.compareAndSet(worldId, expected, next);
        answer = request.get();
    }

    Outcome poll(long nowNs) {
        if (answer == null && nowNs - retryNs >= 0) {
            answer = request.get();
        }
        if (answer == null || !answer.isDone()) {
            return Outcome.PENDING;
        }
        try {
            return answer.join()
                    .map(term -> term.equals(next) ? Outcome.WON : Outcome.LOST)
                    .orElse(Outcome.UNKNOWN);
        } catch (CompletionException e) {
            boolean isFirst = trouble == null;
            trouble = describeSilence(arbiter, e);
            if (isFirst) {
                LOG.warn("Asking again for term {}, because {}", next.number(), trouble);
            }
            answer = null;
            retryNs = nowNs + RETRY_NS;
            return Outcome.PENDING;
        }
    }

    static String describeSilence(Arbiter arbiter, CompletionException failure) {
        return "the arbiter, " + arbiter + ", does not answer ("
                + Escapes.line(requireNonNullElse(failure.getCause(), failure)) + ")";
    }

    /** Why the last request failed, or null if none has. */
    @Nullable
    String trouble() {
        return trouble;
    }
}
