package io.throng.engine.internal.clock;

/** Counts the world's ticks, and the order of what happens within one. Game time is the tick divided by the tick rate. */
public final class WorldClock {
    private final int tickHz;
    private int tick;
    private int publishedTick;
    private int order;
    private long inputNs;

    public WorldClock(int tickHz, long nowNs) {
        this.tickHz = tickHz;
        inputNs = nowNs;
    }

    public int tickHz() {
        return tickHz;
    }

    /** The tick that is running, or else the last one that ran. */
    public int tick() {
        return tick;
    }

    public double seconds() {
        return (double) tick / tickHz;
    }

    public long gameNs() {
        return tick * 1_000_000_000L / tickHz;
    }

    /** The tick that will publish a change that is made now, whether that is during a tick or between two. */
    public int nextTick() {
        return publishedTick + 1;
    }

    /** Takes the next place among the calls of that tick, from 1. A gateway gives each client its calls in this order. */
    public int nextOrder() {
        return ++order;
    }

    /** When the input that is being handled arrived. Limits on clients go by this, since game time stands still in a pause. */
    public long inputNs() {
        return inputNs;
    }

    public void onInput(long nowNs) {
        inputNs = nowNs;
    }

    public void beginTick() {
        tick = Math.incrementExact(tick);
    }

    public void onPublished() {
        publishedTick = tick;
        order = 0;
    }
}
