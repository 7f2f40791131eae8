package io.throng.gateway.internal.channels;

import static io.throng.base.internal.memory.Hot.Job.FRAME;

import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.Arrays;

/** Which frames of each block of one level a client has been sent, and has acknowledged. */
public final class BlockReceipts {
    // Offsets within a block's entry in states. NEWEST is the number of the newest frame that the client has
    // acknowledged.
    private static final int NEWEST = 0;
    /** Bit {@code i} is set if the client has acknowledged the frame {@code i} before {@link #NEWEST}. */
    private static final int ACKNOWLEDGED = 1;

    private static final int NEWEST_TICK = 2;
    private static final int SECOND_TICK = 3;
    /** An upper bound on the frames of the block that have been sent since {@link #NEWEST}. */
    private static final int SENT_SINCE = 4;

    private static final int INTS_PER_BLOCK = 5;

    private final Frames frames;
    private int blocks;

    @Hot(FRAME)
    private int[] states = {};
    /**
     * The channels that each block was sent with. The first row is for the newest acknowledged frame, and the other rows are a ring of
     * the recent frames.
     */
    @Hot(FRAME)
    private long[] presence = {};

    public BlockReceipts(Frames frames, int expectedBlocks) {
        this.frames = frames;
        fit(expectedBlocks);
    }

    /** Makes room for this many blocks. */
    public void fit(int count) {
        if (count > blocks) {
            long[] wider = new long[(Frames.HISTORY + 1) * count];
            for (int row = 0; row <= Frames.HISTORY; row++) {
                System.arraycopy(presence, row * blocks, wider, row * count, blocks);
            }
            presence = wider;
            states = Arrays.copyOf(states, count * INTS_PER_BLOCK);
            for (; blocks < count; blocks++) {
                Arrays.fill(states, blocks * INTS_PER_BLOCK, (blocks + 1) * INTS_PER_BLOCK, BlockCodec.NONE);
                states[blocks * INTS_PER_BLOCK + ACKNOWLEDGED] = 0;
                states[blocks * INTS_PER_BLOCK + SENT_SINCE] = BlockCodec.HISTORY;
            }
        }
    }

    /**
     * Prefetches the rows of the ring that the level's newest frame needs. With one block, {@link Hot} already covers the whole ring.
     */
    public long prefetch() {
        long sum = 0;
        for (int back = 0; back <= 3 && blocks > 1; back++) {
            sum += presenceIn(0, back) + presenceIn(blocks - 1, back);
        }
        return sum;
    }

    /** Records that the block was sent in the level's newest frame, with these channels. */
    public void onSent(int block, long channels) {
        presence[rowOf(frames.newest()) + block] = channels;
        states[block * INTS_PER_BLOCK + SENT_SINCE] =
                Math.min(BlockCodec.HISTORY, states[block * INTS_PER_BLOCK + SENT_SINCE] + 1);
    }

    public void onDelivered(int block, int frame) {
        int age = frames.newest() - frame;
        int at = block * INTS_PER_BLOCK;
        int ahead = frame - states[at + NEWEST];
        if (age >= Frames.HISTORY) {
            return;
        }
        if (ahead > 0) {
            states[at + NEWEST] = frame;
            states[at + ACKNOWLEDGED] = shifted(states[at + ACKNOWLEDGED], ahead) | 1;
            states[at + SECOND_TICK] = states[at + NEWEST_TICK];
            states[at + NEWEST_TICK] = frames.tick(frame);
            states[at + SENT_SINCE] = age;
            presence[block] = presenceIn(block, age);
        } else if (ahead < 0) {
            states[at + ACKNOWLEDGED] |= 1 << -ahead;
            states[at + SECOND_TICK] = Math.max(states[at + SECOND_TICK], frames.tick(frame));
        }
    }

    /** Bit {@code i} is set if the client has acknowledged the frame {@code i} before the level's newest. */
    public int acknowledged(int block) {
        return shifted(
                states[block * INTS_PER_BLOCK + ACKNOWLEDGED],
                frames.newest() - states[block * INTS_PER_BLOCK + NEWEST]);
    }

    /**
     * The channels that the block was sent with, {@code back} frames before the level's newest. The block must have been in that
     * frame.
     */
    public long presenceIn(int block, int back) {
        return presence[rowOf(frames.newest() - back) + block];
    }

    /** The tick of the newest acknowledged frame, however old. It is {@link BlockCodec#NONE} if the client may have dropped it. */
    public int newestTick(int block) {
        return states[block * INTS_PER_BLOCK + SENT_SINCE] < BlockCodec.HISTORY
                ? states[block * INTS_PER_BLOCK + NEWEST_TICK]
                : BlockCodec.NONE;
    }

    public long newestPresence(int block) {
        return presence[block];
    }

    /** The tick of the acknowledged frame before the newest, or {@link BlockCodec#NONE}. */
    public int secondTick(int block) {
        return states[block * INTS_PER_BLOCK + SECOND_TICK];
    }

    private int rowOf(int frame) {
        return (1 + (frame & (Frames.HISTORY - 1))) * blocks;
    }

    private static int shifted(int bits, int count) {
        return count < Integer.SIZE ? bits << count : 0;
    }
}
