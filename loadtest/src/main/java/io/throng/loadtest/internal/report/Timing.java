package io.throng.loadtest.internal.report;

/** A duration that the load test records, always in microseconds. */
public enum Timing {
    /** From one bot's write to another bot applying it in the foreground. */
    FOREGROUND("foreground", "Foreground latency", "ms", 1e3),
    /** From one bot's write until another bot's smoothed pose of it, in the foreground, passes through that position. */
    SHOWN("shown", "Shown latency", "ms", 1e3),
    /** From a Server RPC to its answer being handled. */
    RPC("rpc", "RPC round trip", "ms", 1e3),
    /** The engine's work in one tick. */
    ENGINE_TICK("engine-tick", "Engine tick", "ms", 1e3),
    /** From connecting until a bot holds every actor. */
    JOIN("join", "Join", "s", 1e6);

    final String fileStem;
    final String title;

    /** The unit that reports use. */
    final String unit;

    final double microsPerUnit;

    Timing(String fileStem, String title, String unit, double microsPerUnit) {
        this.fileStem = fileStem;
        this.title = title;
        this.unit = unit;
        this.microsPerUnit = microsPerUnit;
    }
}
