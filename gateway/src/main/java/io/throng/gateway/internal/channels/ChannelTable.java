package io.throng.gateway.internal.channels;

import static io.throng.base.internal.memory.Hot.Job.FRAME;

import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.Arrays;

/**
 * One client's channels at one level, in blocks of 64. A set of channels within a block is a bit mask.
 *
 * <p>An actor takes the lowest free channel, which is then <em>open</em>. The channel becomes <em>active</em>, and gets updates, once
 * the client has acknowledged the opening. A closed channel is free at once. If it is opened again in the same tick, the client is
 * told only of the opening.
 */
public final class ChannelTable {
    /** The slot of a free channel. A closed channel keeps its old slot until {@link #endTickEvents}. */
    public static final int NO_SLOT = -1;

    private static final int CHANNELS = BlockCodec.CHANNELS;
    private static final int PENDING_LONGS = 3;
    private static final int INTS_PER_CACHE_LINE = 16;

    // Offsets within a block's entry in masks.
    private static final int OPEN = 0;
    private static final int ACTIVE = 1;
    /** The channels that were opened on the block's latest tick with openings. */
    private static final int LAST_OPENED = 2;
    /** The block's latest tick with openings in the high half, and the previous such tick in the low half. */
    private static final int OPENING_TICKS = 3;

    private static final int MASKS = 4;

    @Hot(FRAME)
    private long[] masks = {};

    @Hot(FRAME)
    private int[] slots = {};

    private int[] openedTicks = {};
    /** For each block, the channels that the present tick opens, and then those that it closes. */
    private long[] changes = {};

    /** Openings that await acknowledgement. Each takes three longs: its end offset in the stream, its block and its channels. */
    private long[] pending = new long[2 * PENDING_LONGS];

    private int blocks;
    private int pendingEnd;
    private int firstUnfilled;
    private boolean changedInTick;
    private long firstPendingEnd = Long.MAX_VALUE;

    public int blocks() {
        return blocks;
    }

    /** How many blocks the table has room for. */
    public int expectedBlocks() {
        return masks.length / MASKS;
    }

    /** The slot of each channel, at {@code 64 * block + channel}. Do not change the array. */
    public int[] slots() {
        return slots;
    }

    /** Reads every block's masks and slots. See {@link Prefetch}. */
    public long prefetch() {
        long sum = 0;
        for (int at = 0; at < blocks * MASKS; at += 2 * MASKS) {
            sum += masks[at];
        }
        return blocks == 0 ? 0 : sum + masks[blocks * MASKS - 1] + prefetch(slots);
    }

    /** Reads what opening a channel needs. */
    public long prefetchOpenedTicks() {
        return blocks == 0 ? 0 : prefetch(openedTicks);
    }

    /** The slot of the lowest channel in a mask. */
    public int firstSlot(int block, long channels) {
        return slots[block * CHANNELS + Long.numberOfTrailingZeros(channels)];
    }

    /** The actor's open channel, or -1. This searches the whole table. */
    public int channelOf(int slot) {
        for (int channel = 0; channel < blocks * CHANNELS; channel++) {
            if (slots[channel] == slot && (open(channel / CHANNELS) >>> channel % CHANNELS & 1) != 0) {
                return channel;
            }
        }
        return -1;
    }

    /** The channels that have an actor. */
    public long open(int block) {
        return masks[block * MASKS + OPEN];
    }

    /** The open channels whose opening the client has acknowledged. */
    public long active(int block) {
        return masks[block * MASKS + ACTIVE];
    }

    public long openedInTick(int block) {
        return changes[2 * block];
    }

    public long closedInTick(int block) {
        return changes[2 * block + 1];
    }

    /**
     * The subset of some open channels that were opened before a tick. For a recent tick the masks give the answer, which saves a
     * cache miss.
     */
    public long openedBefore(int block, long channels, int tick) {
        long ticks = masks[block * MASKS + OPENING_TICKS];
        if ((int) ticks < tick) {
            return channels & ~(masks[block * MASKS + LAST_OPENED] & (tick - 1 - (ticks >> Integer.SIZE)) >> 63);
        }
        long found = channels;
        for (int channel = 0; channel < CHANNELS && channels != 0; channel++) {
            found &= ~((long) ((tick - 1 - openedTicks[block * CHANNELS + channel]) >>> 31) << channel);
        }
        return found;
    }

    /** The open channels whose slot has any of {@code wanted} among its {@code flags}. */
    public long flagged(int block, byte[] flags, int wanted) {
        long found = 0;
        for (long rest = open(block); rest != 0; rest &= rest - 1) {
            if ((flags[firstSlot(block, rest)] & wanted) != 0) {
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
    }

    /**
     * Whether the slot of any open channel has flags. Call it before the tick closes any channel.
     *
     * @param flags by slot; its length is a power of two and its last entry is 0, so that a free channel needs no branch
     */
    public boolean hasFlagged(byte[] flags) {
        int[] all = slots;
        int found = 0;
        for (int at = 0; at < blocks * CHANNELS; at++) {
            found |= flags[all[at] & (flags.length - 1)];
        }
        return found != 0;
    }

    /** Gives an actor the lowest free channel. Returns false if there is none. */
    public boolean open(int slot, int tick) {
        while (firstUnfilled < blocks && open(firstUnfilled) == -1) {
            firstUnfilled++;
        }
        if (firstUnfilled == BlockCodec.MAX_BLOCKS) {
            return false;
        }
        if (firstUnfilled == blocks) {
            expect(++blocks * CHANNELS);
        }
        int at = firstUnfilled * MASKS;
        int channel = Long.numberOfTrailingZeros(~masks[at + OPEN]);
        slots[firstUnfilled * CHANNELS + channel] = slot;
        openedTicks[firstUnfilled * CHANNELS + channel] = tick;
        masks[at + OPEN] |= 1L << channel;
        int lastTick = (int) (masks[at + OPENING_TICKS] >> Integer.SIZE);
        if (tick != lastTick) {
            masks[at + OPENING_TICKS] = (long) tick << Integer.SIZE | lastTick;
            masks[at + LAST_OPENED] = 0;
        }
        masks[at + LAST_OPENED] |= 1L << channel;
        changes[2 * firstUnfilled] |= 1L << channel;
        changes[2 * firstUnfilled + 1] &= ~(1L << channel);
        changedInTick = true;
        return true;
    }

    public void close(int block, long channels) {
        if (channels != 0) {
            masks[block * MASKS + OPEN] &= ~channels;
            masks[block * MASKS + ACTIVE] &= ~channels;
            changes[2 * block + 1] |= channels;
            changedInTick = true;
            firstUnfilled = Math.min(firstUnfilled, block);
            // The acknowledgement of this actor's opening must not start the updates of the next one.
            for (int at = 0; at < pendingEnd; at += PENDING_LONGS) {
                pending[at + 2] &= pending[at + 1] == block ? ~channels : -1;
            }
        }
    }

    public boolean changedInTick() {
        return changedInTick;
    }

    /** Ends the tick's changes. Its openings become active once the client acknowledges the reliable stream up to {@code streamEnd}. */
    public void endTickEvents(long streamEnd) {
        if (!changedInTick) {
            return;
        }
        changedInTick = false;
        firstPendingEnd = Math.min(firstPendingEnd, streamEnd);
        for (int block = 0; block < blocks; block++) {
            if (openedInTick(block) != 0) {
                pending = pendingEnd < pending.length ? pending : Arrays.copyOf(pending, 2 * pendingEnd);
                pending[pendingEnd++] = streamEnd;
                pending[pendingEnd++] = block;
                pending[pendingEnd++] = openedInTick(block) & open(block);
            }
            for (long rest = closedInTick(block); rest != 0; rest &= rest - 1) {
                slots[block * CHANNELS + Long.numberOfTrailingZeros(rest)] = NO_SLOT;
            }
        }
        Arrays.fill(changes, 0);
    }

    /** The client has handled the reliable stream up to this offset. */
    public void onAcknowledged(long streamOffset) {
        if (firstPendingEnd > streamOffset) {
            return;
        }
        int at = 0;
        for (; at < pendingEnd && pending[at] <= streamOffset; at += PENDING_LONGS) {
            masks[(int) pending[at + 1] * MASKS + ACTIVE] |= pending[at + 2];
        }
        pendingEnd -= at;
        System.arraycopy(pending, at, pending, 0, pendingEnd);
        firstPendingEnd = pendingEnd == 0 ? Long.MAX_VALUE : pending[0];
    }

    /** Makes room for this many channels at once, which saves growing the arrays a block at a time. */
    public void expect(int channels) {
        int room = (channels + CHANNELS - 1) / CHANNELS;
        if (room * MASKS > masks.length) {
            masks = Arrays.copyOf(masks, room * MASKS);
            slots = Arrays.copyOf(slots, room * CHANNELS);
            Arrays.fill(slots, openedTicks.length, slots.length, NO_SLOT);
            openedTicks = Arrays.copyOf(openedTicks, room * CHANNELS);
            changes = Arrays.copyOf(changes, 2 * room);
        }
    }

    private long prefetch(int[] byChannel) {
        long sum = byChannel[blocks * CHANNELS - 1];
        for (int channel = 0; channel < blocks * CHANNELS; channel += INTS_PER_CACHE_LINE) {
            sum += byChannel[channel];
        }
        return sum;
    }
}
