package io.throng.simulator.internal.stage;

/** A promise that Throng has broken. */
public final class Violation extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MAX_CHARS = 900;

    /** {@code promise} is the check's name in {@code docs/simulation.md}. */
    public Violation(String promise, String problem) {
        super(promise + ": " + (problem.length() > MAX_CHARS ? problem.substring(0, MAX_CHARS) + "..." : problem));
    }
}
