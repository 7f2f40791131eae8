package io.throng.gateway.internal.channels;

import static io.throng.base.internal.memory.Hot.Job.FRAME;

import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.protocol.internal.state.BlockCodec;
import java.util.Arrays;

/** Which frames of each block of one level a client has been sent, and has acknowledged. */
public final class BlockReceipts {
    // Each block's place in the facts. The newest frame is the newest that the client has acknowledged.
    private static final int NEWEST = 0;
    /** Bit {@code i} is set if the frame {@code i} before the newest is acknowledged. */
    private static final int ACKNOWLEDGED = 1;

    private static final int NEWEST_TICK = 2;
    private static final int SECOND_TICK = 3;
    /** At least as many as the versions that have been sent since the newest frame. */
    private static final int SENT_SINCE = 4;

    private static final int FACTS = 5;

    private final Frames frames;
    private int blocks;

    @Hot(FRAME)
    private int[] facts = {};
    /** For the newest acknowledged frame, and then for each recent frame in turn: the channels that each block had in it. */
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
            facts = Arrays.copyOf(facts, count * FACTS);
            for (; blocks < count; blocks++) {
                Arrays.fill(facts, blocks * FACTS, (blocks + 1) * FACTS, BlockCodec.NONE);
                facts[blocks * FACTS + ACKNOWLEDGED] = 0;
                facts[blocks * FACTS + SENT_SINCE] = BlockCodec.HISTORY;
            }
        }
    }

    /** Reads the parts of its ring that the level's newest frame needs. One block's ring is short enough to be read as {@link Hot}. */
    public long prefetch() {
        long sum = 0;
        for (int back = 0; back <= 3 && blocks > 1; back++) {
            sum += presenceIn(0, back) + presenceIn(blocks - 1, back);
        }
        return sum;
    }

    /** The block has gone in the level's newest frame, with these channels. */
    public void onSent(int block, long channels) {
        presence[rowOf(frames.newest()) + block] = channels;
        facts[block * FACTS + SENT_SINCE] = Math.min(BlockCodec.HISTORY, facts[block * FACTS + SENT_SINCE] + 1);
    }

    public void onDelivered(int block, int frame) {
        int age = frames.newest() - frame;
        int at = block * FACTS;
        int ahead = frame - facts[at + NEWEST];
        if (age >= Frames.HISTORY) {
            return;
        }
        if (ahead > 0) {
            facts[at + NEWEST] = frame;
            facts[at + ACKNOWLEDGED] = shifted(facts[at + ACKNOWLEDGED], ahead) | 1;
            facts[at + SECOND_TICK] = facts[at + NEWEST_TICK];
            facts[at + NEWEST_TICK] = frames.tick(frame);
            facts[at + SENT_SINCE] = age;
            presence[block] = presenceIn(block, age);
        } else if (ahead < 0) {
            facts[at + ACKNOWLEDGED] |= 1 << -ahead;
            facts[at + SECOND_TICK] = Math.max(facts[at + SECOND_TICK], frames.tick(frame));
        }
    }

    /** Bit {@code i} is set if the client has acknowledged the frame {@code i} before the level's newest. */
    public int acknowledged(int block) {
        return shifted(facts[block * FACTS + ACKNOWLEDGED], frames.newest() - facts[block * FACTS + NEWEST]);
    }

    /** The channels that the block had in a frame that it was sent in, so many before the level's newest. */
    public long presenceIn(int block, int back) {
        return presence[rowOf(frames.newest() - back) + block];
    }

    /** The tick of the newest acknowledged frame, however old. It is {@link BlockCodec#NONE} if the client may have dropped it. */
    public int newestTick(int block) {
        return facts[block * FACTS + SENT_SINCE] < BlockCodec.HISTORY
                ? facts[block * FACTS + NEWEST_TICK]
                : BlockCodec.NONE;
    }

    public long newestPresence(int block) {
        return presence[block];
    }

    /** The tick of the acknowledged frame before the newest, or {@link BlockCodec#NONE}. */
    public int secondTick(int block) {
        return facts[block * FACTS + SECOND_TICK];
    }

    private int rowOf(int frame) {
        return (1 + (frame & (Frames.HISTORY - 1))) * blocks;
    }

    private static int shifted(int bits, int count) {
        return count < Integer.SIZE ? bits << count : 0;
    }
}
