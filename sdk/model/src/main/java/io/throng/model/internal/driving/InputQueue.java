package io.throng.model.internal.driving;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.counters.GameCounter;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The server's queue of one driver's inputs. Each input is applied once and in order, so that the driver can predict exactly. The
 * queue waits for a late input and then catches up, but over time it runs no more than one step for each tick.
 */
public final class InputQueue<I> {
    /** When catching up after a stall, the queue leaves this many inputs waiting, which absorbs the next stall. */
    private static final int CUSHION = 2;

    private final TreeMap<Integer, I> waiting = new TreeMap<>();
    private final Counters counters;
    /** A quarter of a second, in ticks. */
    private final int maxWaitTicks;

    private int passed;
    private int applied;
    private int stepsAllowed;
    private int silentTicks;
    private boolean hasStarted;

    public InputQueue(int tickHz, Counters counters) {
        this.counters = counters;
        maxWaitTicks = Math.max(CUSHION + 1, tickHz / 4);
        stepsAllowed = maxWaitTicks;
        silentTicks = maxWaitTicks;
    }

    /** The number of the last input applied, or 0. */
    public int applied() {
        return applied;
    }

    /** No input up to this number will be applied from now on. */
    public int passed() {
        return passed;
    }

    /** Has a new queue carry on from another engine's. */
    public void resumeAfter(int number) {
        passed = number;
    }

    public void add(Inputs<I> inputs) {
        if (!hasStarted && inputs.number() > passed) {
            // The older inputs in the first message may be from before this client was the driver.
            passed = inputs.number() - 1;
            hasStarted = true;
        }
        for (int back = 0; back < Inputs.CARRIED && inputs.number() - back > passed; back++) {
            waiting.putIfAbsent(inputs.number() - back, inputs.latest().get(back));
        }
        while (waiting.size() > 2 * maxWaitTicks + CUSHION) {
            refuseOldest();
        }
    }

    /** Runs a tick's steps. A driver who has been silent for too long gets {@code idle}. */
    public void advance(I idle, Consumer<I> step) {
        stepsAllowed = Math.min(maxWaitTicks, stepsAllowed + 1);
        if (waiting.isEmpty()) {
            silentTicks = Math.min(maxWaitTicks, silentTicks + 1);
            if (silentTicks == maxWaitTicks) {
                stepsAllowed--;
                step.accept(idle);
            }
            return;
        }
        silentTicks = 0;
        applyOldest(step);
        if (waiting.size() > CUSHION && stepsAllowed > 0) {
            applyOldest(step);
        }
        while (stepsAllowed == 0 && waiting.size() > maxWaitTicks) {
            refuseOldest();
        }
    }

    private void applyOldest(Consumer<I> step) {
        stepsAllowed--;
        applied = waiting.firstKey();
        passed = applied;
        step.accept(requireNonNull(waiting.remove(applied)));
    }

    private void refuseOldest() {
        passed = waiting.firstKey();
        waiting.remove(passed);
        counters.add(GameCounter.INPUTS_TOO_FAST);
    }
}
