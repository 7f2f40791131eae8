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

    public long baselines = Baselines.NONE;
    public int nextVersion;
    /** For each recent version, two longs: its tick, and which channels were in it. */
    private final long[] sent = new long[2 * GroupCodec.HISTORY];

    /** Open, or closed without the client having acknowledged that. */
    long taken;

    public long openedInStep;
    public long closedInStep;

    /** Reads what sending a version needs. See {@link Prefetch}. */
    public long prefetch() {
        return prefetchBaselines() + prefetchSlots() + sentPresence(nextVersion - 2) + sentPresence(nextVersion);
    }

    public long prefetchSlots() {
        return (long) slots[0] + slots[16] + slots[32] + slots[48] + slots[63];
    }

    public long prefetchBaselines() {
        return open + closedInStep + nextVersion;
    }

    public int sentTick(int version) {
        return (int) sent[2 * (version & (GroupCodec.HISTORY - 1))];
    }

    public long sentPresence(int version) {
        return sent[2 * (version & (GroupCodec.HISTORY - 1)) + 1];
    }

    /** Records that the next version has gone, with every active channel in it. */
    public void onSent(int tick) {
        int at = 2 * (nextVersion++ & (GroupCodec.HISTORY - 1));
        sent[at] = tick;
        sent[at + 1] = active;
    }

    void close(long channels) {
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
