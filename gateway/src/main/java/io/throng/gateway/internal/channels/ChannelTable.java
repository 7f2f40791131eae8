package io.throng.gateway.internal.channels;

import io.throng.model.Level;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.Arrays;

/**
 * One client's channels at one level. An actor takes the lowest free one. It is used once the client has acknowledged
 * its opening, and free again once it has acknowledged its closing.
 */
public final class ChannelTable {

    private static final int PENDING_LONGS = 4;

    private final Level level;
    private ChannelGroup[] groups = {};
    /** Changes that await acknowledgement. Each is its end in the stream, its group, the opened and the closed. */
    private long[] pending = new long[2 * PENDING_LONGS];

    private int pendingEnd;

    private int firstUnfilled;
    private boolean changedInStep;
    private long firstPendingEnd = Long.MAX_VALUE;

    public ChannelTable(Level level) {
        this.level = level;
    }

    public Level level() {
        return level;
    }

    /** Do not change the array. */
    public ChannelGroup[] groups() {
        return groups;
    }

    /** Returns false if the channels have run out. */
    public boolean open(int slot, int tick) {
        while (firstUnfilled < groups.length && groups[firstUnfilled].taken == -1) {
            firstUnfilled++;
        }
        if (firstUnfilled == GroupCodec.MAX_GROUPS) {
            return false;
        }
        if (firstUnfilled == groups.length) {
            groups = Arrays.copyOf(groups, groups.length + 1);
            groups[firstUnfilled] = new ChannelGroup();
        }
        ChannelGroup group = groups[firstUnfilled];
        int channel = Long.numberOfTrailingZeros(~group.taken);
        long bit = 1L << channel;
        group.slots[channel] = slot;
        group.openedTicks[channel] = tick;
        group.taken |= bit;
        group.open |= bit;
        group.young |= bit;
        group.openedInStep |= bit;
        changedInStep = true;
        return true;
    }

    public void close(ChannelGroup group, long channels) {
        group.close(channels);
        changedInStep |= channels != 0;
    }

    public boolean changedInStep() {
        return changedInStep;
    }

    /** The step's events end at this offset of the reliable stream. */
    public void endStep(long streamEnd) {
        if (!changedInStep) {
            return;
        }
        changedInStep = false;
        firstPendingEnd = Math.min(firstPendingEnd, streamEnd);
        for (int index = 0; index < groups.length; index++) {
            ChannelGroup group = groups[index];
            if ((group.openedInStep | group.closedInStep) != 0) {
                pending = pendingEnd < pending.length ? pending : Arrays.copyOf(pending, 2 * pendingEnd);
                pending[pendingEnd++] = streamEnd;
                pending[pendingEnd++] = index;
                pending[pendingEnd++] = group.openedInStep;
                pending[pendingEnd++] = group.closedInStep;
                group.openedInStep = 0;
                group.closedInStep = 0;
            }
        }
    }

    /** The client has handled the reliable stream up to this offset. */
    public void onAcknowledged(long streamOffset) {
        if (firstPendingEnd > streamOffset) {
            return;
        }
        int at = 0;
        for (; at < pendingEnd && pending[at] <= streamOffset; at += PENDING_LONGS) {
            int index = (int) pending[at + 1];
            ChannelGroup group = groups[index];
            group.active |= pending[at + 2] & group.open;
            group.taken &= ~pending[at + 3];
            firstUnfilled = Math.min(firstUnfilled, index);
        }
        pendingEnd -= at;
        System.arraycopy(pending, at, pending, 0, pendingEnd);
        firstPendingEnd = pendingEnd == 0 ? Long.MAX_VALUE : pending[0];
    }
}
