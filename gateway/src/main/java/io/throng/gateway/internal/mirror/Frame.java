package io.throng.gateway.internal.mirror;

/** A copy of the mirror's values on one send pass of one level. Its arrays are reused once {@link Frames} no longer keeps the frame. */
public final class Frame {
    int number = -1;
    int tick;
    int[] fields = {};
    long[] poses = {};

    public int tick() {
        return tick;
    }

    /** Every actor's row, at the same offsets as in the {@link FieldStore}. */
    public int[] fields() {
        return fields;
    }

    /** The poses by slot. The array is too short for slots that were added after this frame. See {@link PoseStore}. */
    public long[] poses() {
        return poses;
    }
}
