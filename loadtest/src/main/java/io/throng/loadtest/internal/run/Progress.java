package io.throng.loadtest.internal.run;

import java.io.PrintWriter;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The progress line. A terminal has it rewritten in place. A log gets a line for each phase, and another every 5 s. */
public final class Progress {
    private static final long LOG_INTERVAL_NS = 5_000_000_000L;

    private final PrintWriter out;
    private final boolean isTerminal;
    private String lastPhase = "";
    private long lastNs;

    public Progress(PrintWriter out, boolean isTerminal) {
        this.out = out;
        this.isTerminal = isTerminal;
    }

    void show(String phase, String detail) {
        if (isTerminal) {
            out.print("\r" + phase + " " + detail + "\033[K");
        } else if (!phase.equals(lastPhase) || System.nanoTime() - lastNs >= LOG_INTERVAL_NS) {
            out.println(phase + " " + detail);
            lastPhase = phase;
            lastNs = System.nanoTime();
        }
        out.flush();
    }

    void clear() {
        if (isTerminal) {
            out.print("\r\033[K");
            out.flush();
        }
    }

    /** Shows a phase until it is done or its time is up. */
    void await(String phase, double seconds, Supplier<String> detail, BooleanSupplier isDone) {
        long endNs = System.nanoTime() + (long) (seconds * 1e9);
        while (!isDone.getAsBoolean() && System.nanoTime() < endNs) {
            show(phase, detail.get());
            sleepUntil(Math.min(endNs, System.nanoTime() + 200_000_000));
        }
    }

    void pause(String phase, double seconds) {
        await(phase, seconds, () -> "", () -> false);
    }

    static void sleepUntil(long timeNs) {
        for (long leftNs = timeNs - System.nanoTime(); leftNs > 0; leftNs = timeNs - System.nanoTime()) {
            LockSupport.parkNanos(leftNs);
        }
    }
}
