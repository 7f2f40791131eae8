package io.throng.gateway.internal.mirror;

import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.state.PoseCodec;
import java.util.Arrays;

/**
 * One level's poses by slot. They are a fraction of the size of the
 * rows, and all that it takes to encode an actor that is <em>steady</em>: one that has only turned, and moved at a
 * moderate speed.
 */
public final class PoseStore {
    private static final int NEVER = Integer.MAX_VALUE;

    /** In stored units a tick. */
    private static final int MAX_STEP = 256;

    /** A miss is at most a step and a predicted one. */
    private static final int MAX_STEADY_TICKS = PoseCodec.MAX_SPAN / MAX_STEP / 2 - 1;

    private final FieldStore fields;
    private final PoseCodec codec;
    private long[] current = {};
    private int[] steadySince = {};
    private byte[] otherAngles = {};

    PoseStore(Level level, ReplicationSettings settings, FieldStore fields) {
        this.fields = fields;

        codec = new PoseCodec(level, settings);
    }

    public PoseCodec codec() {
        return codec;
    }

    /** By slot, how many angles the actor has besides yaw. */
    public byte[] otherAngles() {
        return otherAngles;
    }

    /** By slot. An actor is steady back to a baseline if this is no later than its {@link #steadyBound}. */
    public int[] steadySince() {
        return steadySince;
    }

    /** Nobody counts as steady for so long that their steps could add up to more than a pose spans. */
    public static int steadyBound(int baselineTick, int tick) {
        return tick - baselineTick <= MAX_STEADY_TICKS ? baselineTick : -1;
    }

    static boolean isModerate(int stepX, int stepY, int stepZ) {
        return ((stepX + MAX_STEP) | (stepY + MAX_STEP) | (stepZ + MAX_STEP)) >>> 1 < MAX_STEP;
    }

    void set(int slot, int x, int y, int z, int yaw) {
        current[slot] = codec.pose(x, y, z, yaw);
    }

    /** The actor has spawned or leapt, or something else that this level carries has changed. */
    void restart(int slot, ActorType type, int row, int tick) {
        boolean canMove = type.movementFields() > 0;
        otherAngles[slot] = (byte) Math.max(0, type.movementFields() - ActorType.YAW - 1);
        steadySince[slot] = canMove ? tick : NEVER;
        if (canMove) {
            int[] all = fields.current();
            set(slot, all[row], all[row + 1], all[row + 2], all[row + ActorType.YAW]);
        }
    }

    void remove(int slot) {
        steadySince[slot] = NEVER;
    }

    void grow(int slots) {
        int known = current.length;
        current = Arrays.copyOf(current, slots);
        otherAngles = Arrays.copyOf(otherAngles, slots);
        steadySince = Arrays.copyOf(steadySince, slots);
        Arrays.fill(steadySince, known, slots, NEVER);
    }

    /** Copies every pose into {@code spare} if that is large enough, or else into a new array. */
    long[] copy(long[] spare) {
        long[] copy = spare.length < current.length ? new long[current.length] : spare;
        System.arraycopy(current, 0, copy, 0, current.length);
        return copy;
    }
}
