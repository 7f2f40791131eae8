package io.throng.engine.internal.clock;

/** Counts the world's ticks, and the order of what happens within one. Game time is the tick divided by the tick rate. */
public final class WorldClock {
    private final int tickHz;
    private int tick;
    private int publishedTick;
    private int order;
    private long inputNs;
    private long tickDueNs;

    public WorldClock(int tickHz, long nowNs) {
        this.tickHz = tickHz;
        inputNs = nowNs;
        tickDueNs = nowNs;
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

    /**
     * The next position, from 1, among the calls that {@link #nextTick} will publish. A gateway gives each client its
     * calls in this order.
     */
    public int nextOrder() {
        return ++order;
    }

    /**
     * When the input that is being handled arrived. Rate limits use this real time, because game time stands still
     * while the engine is paused.
     */
    public long inputNs() {
        return inputNs;
    }

    public void onInput(long nowNs) {
        inputNs = nowNs;
    }

    /** The real time at which {@link #tick} was due. These times are evenly spaced, however late the ticks run. */
    public long tickDueNs() {
        return tickDueNs;
    }

    public void onTickDue(long dueNs) {
        tickDueNs = dueNs;
    }

    /** Carries on from the last tick that another engine published. */
    public void restore(int published) {
        tick = published;
        publishedTick = published;
    }

    public void beginTick() {
        tick = Math.incrementExact(tick);
    }

    public void onPublished() {
        publishedTick = tick;
        order = 0;
    }
}
