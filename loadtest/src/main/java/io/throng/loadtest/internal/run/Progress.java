package io.throng.loadtest.internal.run;

import java.io.PrintWriter;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The live line. On a terminal it is rewritten in place; in a log each phase gets a line, and then every few seconds. */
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

    /** Shows a phase until it is done or its time is up, and returns whether it is done. */
    boolean await(String phase, double seconds, Supplier<String> detail, BooleanSupplier isDone) {
        for (long endNs = System.nanoTime() + (long) (seconds * 1e9); !isDone.getAsBoolean(); ) {
            if (System.nanoTime() >= endNs) {
                return false;
            }
            show(phase, detail.get());
            sleepUntil(Math.min(endNs, System.nanoTime() + 200_000_000));
        }
        return true;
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
