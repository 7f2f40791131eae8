package io.throng.loadtest.internal.bots;

import java.util.Locale;

/** How a tenth of the bots misbehave. A rogue that the gateway disconnects joins again with a new token. */
public enum Rogues {
    NONE,
    /** They send 1,000 authentic datagrams a second. */
    FLOOD,
    /** They go on sending once they have joined, and never acknowledge anything again. */
    DEAF;

    boolean includes(int bot) {
        return this != NONE && bot % 10 == 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
