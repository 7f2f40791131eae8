package io.throng.gateway.internal.channels;

import io.throng.protocol.internal.state.GroupCodec;

/** Sixty-four channels that are sent together. Each set of channels is a bit mask. */
public final class ChannelGroup {
    /** By channel. */
    public final int[] slots = new int[GroupCodec.CHANNELS];

    public final int[] openedTicks = new int[GroupCodec.CHANNELS];
    /** The channels that have an actor. */
    public long open;
    /** Those whose opening the client has acknowledged, and so get updates. */
    public long active;
    /** Those that one of the two baselines may not hold yet. */
    public long young;

    public final Baselines baselines = new Baselines(GroupCodec.HISTORY);
    /** Of each recent version: its tick, and which channels were in it. */
    public final int[] sentTicks = new int[GroupCodec.HISTORY];

    public final long[] sentPresence = new long[GroupCodec.HISTORY];
    public int nextVersion;
    public long lastTurn = -1;

    /** Open, or closed without the client having acknowledged that. */
    long taken;

    public long openedInStep;
    public long closedInStep;

    public void close(long channels) {
        open &= ~channels;
        active &= ~channels;
        closedInStep |= channels;
    }

    /** The open channels whose slot has {@code flag} among its {@code flags}. */
    public long flagged(byte[] flags, int flag) {
        long found = 0;
        for (long rest = open; rest != 0; rest &= rest - 1) {
            if ((flags[slots[Long.numberOfTrailingZeros(rest)]] & flag) != 0) {
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
    }
}
