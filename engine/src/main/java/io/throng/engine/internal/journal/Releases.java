package io.throng.engine.internal.journal;

import io.throng.engine.internal.clock.WorldClock;
import java.util.ArrayDeque;
import java.util.concurrent.Executor;

/**
 * Holds back what the world does to the outside until the standby has the tick that did it: the start of offloaded work, checkpoints,
 * and answers to operators. A standby then never repeats something that has already had an effect. With no standby, nothing waits.
 */
public final class Releases implements Executor {
    private record Held(int tick, Runnable action) {}

    private final WorldClock clock;
    private final ArrayDeque<Held> held = new ArrayDeque<>();
    private boolean isHolding;
    private int releasedTick;

    public Releases(WorldClock clock) {
        this.clock = clock;
    }

    /** Runs the action once the standby has everything that the world has done so far. */
    @Override
    public void execute(Runnable action) {
        if (isHolding) {
            held.add(new Held(clock.nextTick(), action));
        } else {
            action.run();
        }
    }

    /** The last tick whose output may leave the engine. */
    public int releasedTick() {
        return isHolding ? releasedTick : Integer.MAX_VALUE;
    }

    /** From the next tick on, output waits for {@link #release}. */
    public void hold() {
        isHolding = true;
        releasedTick = clock.nextTick() - 1;
    }

    public void release(int tick) {
        releasedTick = Math.max(releasedTick, tick);
        while (!held.isEmpty() && held.element().tick <= tick) {
            held.remove().action.run();
        }
    }

    /** No other engine can take over any more, so everything may go. */
    public void stopHolding() {
        isHolding = false;
        release(Integer.MAX_VALUE);
    }
}
