package io.throng.link.internal.jvm;

import java.util.BitSet;

/** Gives each connection the lowest number that is free, which keeps the tables that they index dense. One thread. */
public final class Seats {
    private final BitSet taken = new BitSet();

    public int take() {
        int seat = taken.nextClearBit(0);
        taken.set(seat);
        return seat;
    }

    public void free(int seat) {
        taken.clear(seat);
    }
}
