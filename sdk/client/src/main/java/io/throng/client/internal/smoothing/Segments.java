package io.throng.client.internal.smoothing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.client.Crowd;
import io.throng.model.Vector3;
import io.throng.model.internal.values.Poses;
import java.util.Arrays;

/**
 * The straight segment that each actor is on, in the form in which a whole crowd is cheapest to read. Every number of every pose is
 * {@code start + rate * seconds}, with the same {@code seconds} for all, so one loop that the JIT vectorises fills them.
 *
 * <p>Floats are precise only near zero. So times are relative to a recent <em>epoch</em>, and positions to an <em>anchor</em> that is near
 * the game's origin.
 */
final class Segments {
    private static final int STRIDE = Crowd.STRIDE;
    private static final double EPOCH_SECONDS = 4;

    /** A float holds a position this far from the anchor to half a millimetre. */
    private static final double MAX_ANCHOR_METRES = 4096;

    private float[] starts = {};
    private float[] rates = {};

    /** When each segment ends. */
    private float[] ends = {};

    private Vector3 anchor = Vector3.ZERO;
    private double epoch;
    private double frame;
    private float seconds;

    /** Makes room for an actor at this index, which has no segment yet. */
    void add(int index) {
        if (index == ends.length) {
            ends = Arrays.copyOf(ends, 2 * index + 64);
            starts = Arrays.copyOf(starts, STRIDE * ends.length);
            rates = Arrays.copyOf(rates, STRIDE * ends.length);
        }
        forget(index);
    }

    /** See {@link Prefetch}. */
    long prefetch(int index) {
        return (long) (starts[index * STRIDE] + rates[index * STRIDE]);
    }

    void forget(int index) {
        ends[index] = Float.NEGATIVE_INFINITY;
    }

    /** Moves to a frame time, and lists the actors that need a new segment for it. Returns how many there are. */
    int advance(double next, Vector3 origin, int count, int[] ended) {
        boolean isFarFromAnchor = origin.distanceTo(anchor) > MAX_ANCHOR_METRES;
        if (next < frame || isFarFromAnchor || next - epoch > 2 * EPOCH_SECONDS) {
            anchor = isFarFromAnchor ? origin : anchor;
            epoch = next;
            Arrays.fill(ends, Float.NEGATIVE_INFINITY);
        } else if (next - epoch > EPOCH_SECONDS) {
            startNextEpoch(count);
        }
        frame = next;
        float now = (float) (frame - epoch);
        seconds = now;
        int endedCount = 0;
        for (int index = 0; index < count; index++) {
            if (ends[index] <= now) {
                ended[endedCount++] = index;
            }
        }
        return endedCount;
    }

    /**
     * @param segment the pose at the present frame, and then its change per second
     * @param isLocal whether the pose is relative to a parent, and so is small without the anchor
     */
    void set(int index, double[] segment, double until, boolean isLocal) {
        int at = index * STRIDE;
        for (int axis = 0; axis < STRIDE; axis++) {
            double offset =
                    (isLocal || axis >= Poses.YAW) ? 0 : axis == 0 ? anchor.x() : axis == 1 ? anchor.y() : anchor.z();
            starts[at + axis] = (float) (segment[axis] - offset - segment[STRIDE + axis] * seconds);
            rates[at + axis] = (float) segment[STRIDE + axis];
        }
        ends[index] = (float) (until - epoch);
    }

    /** Reads a pose that is relative to a parent. */
    void readLocal(int index, double[] pose) {
        for (int axis = 0; axis < STRIDE; axis++) {
            pose[axis] = starts[index * STRIDE + axis] + rates[index * STRIDE + axis] * seconds;
        }
    }

    void fill(Vector3 origin, int count, float[] poses) {
        float[] from = starts;
        float[] perSecond = rates;
        float now = seconds;
        int floats = count * STRIDE;
        for (int at = 0; at < floats; at++) {
            poses[at] = from[at] + perSecond[at] * now;
        }
        float x = (float) (anchor.x() - origin.x());
        float y = (float) (anchor.y() - origin.y());
        float z = (float) (anchor.z() - origin.z());
        if (x != 0 || y != 0 || z != 0) {
            for (int at = 0; at < floats; at += STRIDE) {
                poses[at] += x;
                poses[at + 1] += y;
                poses[at + 2] += z;
            }
        }
    }

    private void startNextEpoch(int count) {
        epoch += EPOCH_SECONDS;
        for (int at = 0; at < count * STRIDE; at++) {
            starts[at] += rates[at] * (float) EPOCH_SECONDS;
        }
        for (int index = 0; index < count; index++) {
            ends[index] -= (float) EPOCH_SECONDS;
        }
    }
}
