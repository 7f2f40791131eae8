package io.throng.model.internal.driving;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.counters.Counters;
import io.throng.model.internal.counters.GameCounter;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * One driver's inputs on the server. Each is applied once and in order, so the driver can predict exactly. A late one is
 * waited for, and the steps that it missed are made up, but over time there is never more than one step for each tick.
 */
public final class InputQueue<I> {
    /** So many are left waiting once there has been a stall, which absorbs the next. */
    private static final int CUSHION = 2;

    private final TreeMap<Integer, I> waiting = new TreeMap<>();
    private final Counters counters;
    /** A quarter of a second, in ticks. */
    private final int patience;

    /** No input up to this number will be applied from now on. */
    private int passed;

    private int applied;
    private int credit;
    private int starved;
    private boolean hasStarted;

    public InputQueue(int tickHz, Counters counters) {
        this.counters = counters;
        patience = Math.max(CUSHION + 1, tickHz / 4);
        credit = patience;
        starved = patience;
    }

    /** The number of the last input applied, or 0. */
    public int applied() {
        return applied;
    }

    public void add(Inputs<I> inputs) {
        if (!hasStarted && inputs.number() > passed) {
            // The others are from before this client was the driver.
            passed = inputs.number() - 1;
            hasStarted = true;
        }
        for (int back = 0; back < Inputs.CARRIED && inputs.number() - back > passed; back++) {
            waiting.putIfAbsent(inputs.number() - back, inputs.latest().get(back));
        }
        while (waiting.size() > 2 * patience + CUSHION) {
            refuseOldest();
        }
    }

    /** Runs a tick's steps. A driver who has been silent for too long gets {@code idle}. */
    public void advance(I idle, Consumer<I> step) {
        credit = Math.min(patience, credit + 1);
        if (waiting.isEmpty()) {
            starved = Math.min(patience, starved + 1);
            if (starved == patience) {
                credit--;
                step.accept(idle);
            }
            return;
        }
        starved = 0;
        applyOldest(step);
        if (waiting.size() > CUSHION && credit > 0) {
            applyOldest(step);
        }
        while (credit == 0 && waiting.size() > patience) {
            refuseOldest();
        }
    }

    private void applyOldest(Consumer<I> step) {
        credit--;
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
