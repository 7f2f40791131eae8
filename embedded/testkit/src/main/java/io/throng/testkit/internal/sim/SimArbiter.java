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
import java.util.function.BooleanSupplier;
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
    private BooleanSupplier mayChangeTerm = () -> true;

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

    /** A request that would change the term stays on its way, even past its timeout, for as long as {@code mayChange} says no. */
    public void holdChangesUntil(BooleanSupplier mayChange) {
        mayChangeTerm = mayChange;
    }

    /** Whether the arbiter now has a term of this number, for any world. */
    public boolean hasTerm(int number) {
        return terms.values().stream().anyMatch(term -> term.number() == number);
    }

    @Override
    public CompletableFuture<Optional<Term>> compareAndSet(long worldId, @Nullable Term expected, Term next) {
        return request(
                () -> expected == null
                        || expected.equals(next)
                        || !expected.equals(terms.get(worldId))
                        || mayChangeTerm.getAsBoolean(),
                () -> Optional.ofNullable(
                        terms.compute(worldId, (id, present) -> Objects.equals(present, expected) ? next : present)));
    }

    @Override
    public CompletableFuture<Optional<Term>> read(long worldId) {
        return request(() -> true, () -> Optional.ofNullable(terms.get(worldId)));
    }

    @Override
    public CompletableFuture<?> forget(long worldId) {
        return request(() -> true, () -> Optional.ofNullable(terms.remove(worldId)));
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

    private <T> CompletableFuture<T> request(BooleanSupplier mayArrive, Supplier<T> effect) {
        var answer = new CompletableFuture<T>();
        after(TIMEOUT_NS, () -> answer.completeExceptionally(new TimeoutException()));
        if (!losesRequests) {
            after(delayNs, () -> arrive(mayArrive, effect, answer));
        }
        return answer;
    }

    private <T> void arrive(BooleanSupplier mayArrive, Supplier<T> effect, CompletableFuture<T> answer) {
        if (!mayArrive.getAsBoolean()) {
            after(0, () -> arrive(mayArrive, effect, answer));
            return;
        }
        T result = effect.get();
        if (!losesAnswers) {
            after(delayNs, () -> answer.complete(result));
        }
    }

    private void after(long durationNs, Runnable action) {
        waiting.add(new Due(clock.getAsLong() + durationNs, action));
    }
}
