package io.throng.testkit.internal.sim;

import io.throng.engine.internal.takeover.Arbiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One engine's way to the arbiter of a {@link Simulation}, with methods that inject faults. */
public final class SimArbiter implements Arbiter {
    private static final long TIMEOUT_NS = 1_000_000_000L;

    private record Due(long atNs, Runnable action) {}

    private final Map<Long, Term> terms;
    private final LongSupplier clock;
    private final List<Due> waiting = new ArrayList<>();
    private boolean losesRequests;
    private boolean losesAnswers;
    private long delayNs;

    /** @param terms the arbiter's own state, which the engines share */
    SimArbiter(Map<Long, Term> terms, LongSupplier clock) {
        this.terms = terms;
        this.clock = clock;
    }

    /** A request that is lost, or whose answer is lost, fails after a second. */
    public void setLoss(boolean ofRequests, boolean ofAnswers) {
        losesRequests = ofRequests;
        losesAnswers = ofAnswers;
    }

    /** How long a request takes each way. It takes effect even if its engine has died or paused meanwhile. */
    public void setDelay(Duration delay) {
        delayNs = delay.toNanos();
    }

    @Override
    public CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next) {
        return request(() -> Optional.ofNullable(
                terms.compute(worldId, (id, present) -> Objects.equals(present, expected) ? next : present)));
    }

    @Override
    public CompletableFuture<?> forget(long worldId) {
        return request(() -> Optional.ofNullable(terms.remove(worldId)));
    }

    @Override
    public String toString() {
        return "a simulated one";
    }

    void advance() {
        List<Due> due =
                waiting.stream().filter(each -> each.atNs <= clock.getAsLong()).toList();
        waiting.removeAll(due);
        due.forEach(each -> each.action.run());
    }

    private <T> CompletableFuture<T> request(Supplier<T> effect) {
        var answer = new CompletableFuture<T>();
        after(TIMEOUT_NS, () -> answer.completeExceptionally(new TimeoutException()));
        if (!losesRequests) {
            after(delayNs, () -> {
                T result = effect.get();
                if (!losesAnswers) {
                    after(delayNs, () -> answer.complete(result));
                }
            });
        }
        return answer;
    }

    private void after(long durationNs, Runnable action) {
        waiting.add(new Due(clock.getAsLong() + durationNs, action));
    }
}
