package io.throng.simulator.internal.truth;

import io.throng.base.internal.counters.Counter;
import java.util.function.Supplier;

/** Input that the server may have to refuse. Its client sends it reliably, between two marks. */
public final class Attempt {
    public enum Fate {
        REFUSED,
        RUNS,
        EITHER
    }

    public final int number;

    /** The engine's counter that a refusal must increase. */
    public final Counter counter;

    /** What should become of it if it arrives now. */
    public final Supplier<Fate> fate;

    public boolean hasRun;

    Attempt(int number, Counter counter, Supplier<Fate> fate) {
        this.number = number;
        this.counter = counter;
        this.fate = fate;
    }
}
