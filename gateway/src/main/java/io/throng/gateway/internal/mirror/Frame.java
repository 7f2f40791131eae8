package io.throng.gateway.internal.mirror;

/** A copy of the mirror's values, as one level sent them. Its arrays are reused once its {@link Frames} has forgotten it. */
public final class Frame {
    int number = -1;
    int tick;
    int[] fields = {};
    long[] poses = {};

    public int tick() {
        return tick;
    }

    /** Laid out as the {@link FieldStore} is. */
    public int[] fields() {
        return fields;
    }

    /** By slot, and only as many as there were then. See {@link PoseStore}. */
    public long[] poses() {
        return poses;
    }
}
