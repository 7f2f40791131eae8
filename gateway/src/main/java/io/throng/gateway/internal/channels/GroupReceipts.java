package io.throng.gateway.internal.channels;

import static io.throng.base.internal.memory.Hot.Job.FRAME;

import io.throng.base.internal.memory.Hot;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.Arrays;

/** Which frames of each group of one level a client has been sent, and has acknowledged. */
public final class GroupReceipts {
    // Each group's place in the facts. The newest frame is the newest that the client has acknowledged.
    private static final int NEWEST = 0;
    /** Bit {@code i} is set if the frame {@code i} before the newest is acknowledged. */
    private static final int ACKNOWLEDGED = 1;

    private static final int NEWEST_TICK = 2;
    private static final int SECOND_TICK = 3;
    /** At least as many as the versions that have been sent since the newest frame. */
    private static final int SENT_SINCE = 4;

    private static final int FACTS = 5;

    private final Frames frames;
    private int groups;

    @Hot(FRAME)
    private int[] facts = {};
    /** For the newest acknowledged frame, and then for each recent frame in turn: the channels that each group had in it. */
    @Hot(FRAME)
    private long[] presence = {};

    public GroupReceipts(Frames frames, int expectedGroups) {
        this.frames = frames;
        fit(expectedGroups);
    }

    /** Makes room for this many groups. */
    public void fit(int count) {
        if (count > groups) {
            long[] wider = new long[(Frames.HISTORY + 1) * count];
            for (int row = 0; row <= Frames.HISTORY; row++) {
                System.arraycopy(presence, row * groups, wider, row * count, groups);
            }
            presence = wider;
            facts = Arrays.copyOf(facts, count * FACTS);
            for (; groups < count; groups++) {
                Arrays.fill(facts, groups * FACTS, (groups + 1) * FACTS, GroupCodec.NONE);
                facts[groups * FACTS + ACKNOWLEDGED] = 0;
                facts[groups * FACTS + SENT_SINCE] = GroupCodec.HISTORY;
            }
        }
    }

    /** Reads the parts of its ring that the level's newest frame needs. One group's ring is short enough to be read as {@link Hot}. */
    public long prefetch() {
        long sum = 0;
        for (int back = 0; back <= 3 && groups > 1; back++) {
            sum += presenceIn(0, back) + presenceIn(groups - 1, back);
        }
        return sum;
    }

    /** The group has gone in the level's newest frame, with these channels. */
    public void onSent(int group, long channels) {
        presence[rowOf(frames.newest()) + group] = channels;
        facts[group * FACTS + SENT_SINCE] = Math.min(GroupCodec.HISTORY, facts[group * FACTS + SENT_SINCE] + 1);
    }

    public void onDelivered(int group, int frame) {
        int age = frames.newest() - frame;
        int at = group * FACTS;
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
            presence[group] = presenceIn(group, age);
        } else if (ahead < 0) {
            facts[at + ACKNOWLEDGED] |= 1 << -ahead;
            facts[at + SECOND_TICK] = Math.max(facts[at + SECOND_TICK], frames.tick(frame));
        }
    }

    /** Bit {@code i} is set if the client has acknowledged the frame {@code i} before the level's newest. */
    public int acknowledged(int group) {
        return shifted(facts[group * FACTS + ACKNOWLEDGED], frames.newest() - facts[group * FACTS + NEWEST]);
    }

    /** The channels that the group had in a frame that it was sent in, so many before the level's newest. */
    public long presenceIn(int group, int back) {
        return presence[rowOf(frames.newest() - back) + group];
    }

    /** The tick of the newest acknowledged frame, however old. It is {@link GroupCodec#NONE} if the client may have dropped it. */
    public int newestTick(int group) {
        return facts[group * FACTS + SENT_SINCE] < GroupCodec.HISTORY
                ? facts[group * FACTS + NEWEST_TICK]
                : GroupCodec.NONE;
    }

    public long newestPresence(int group) {
        return presence[group];
    }

    /** The tick of the acknowledged frame before the newest, or {@link GroupCodec#NONE}. */
    public int secondTick(int group) {
        return facts[group * FACTS + SECOND_TICK];
    }

    private int rowOf(int frame) {
        return (1 + (frame & (Frames.HISTORY - 1))) * groups;
    }

    private static int shifted(int bits, int count) {
        return count < Integer.SIZE ? bits << count : 0;
    }
}
