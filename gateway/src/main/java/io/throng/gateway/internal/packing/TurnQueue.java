package io.throng.gateway.internal.packing;

import java.util.Arrays;
import org.agrona.collections.IntArrayQueue;

/** One client's units of one level whose turn has come, oldest first. A unit waits here at most once. */
final class TurnQueue {
    private final IntArrayQueue units = new IntArrayQueue();
    private final int priority;
    private final int periodTicks;
    /** By unit, the tick on which it began to wait, or 0. */
    private int[] dueTicks = {};

    TurnQueue(int weight, int rateHz, int tickHz) {
        priority = weight * rateHz;
        periodTicks = tickHz / rateHz;
    }

    /** Returns false if the unit was still waiting from an earlier turn. */
    boolean add(int unit, int tick) {
        if (unit >= dueTicks.length) {
            dueTicks = Arrays.copyOf(dueTicks, unit + unit / 2 + 1);
        }
        if (dueTicks[unit] != 0) {
            return false;
        }
        dueTicks[unit] = tick;
        units.offerInt(unit);
        return true;
    }

    int size() {
        return units.size();
    }

    int first() {
        return units.peekInt();
    }

    void removeFirst() {
        dueTicks[units.pollInt()] = 0;
    }

    int ticksLate(int tick) {
        return tick - dueTicks[first()];
    }

    int periodTicks() {
        return periodTicks;
    }

    /** Priority times how long the first unit has gone unsent, or 0 if none waits. Waiting long enough always wins. */
    long urgency(int tick) {
        return units.isEmpty() ? 0 : (long) priority * (periodTicks + ticksLate(tick));
    }
}
