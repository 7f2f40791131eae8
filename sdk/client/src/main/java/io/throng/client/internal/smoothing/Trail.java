package io.throng.client.internal.smoothing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.client.Crowd;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Units;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One actor's recent samples, and the path through them. The path is made of straight segments, so a caller asks for a
 * {@link #segment} and needs nothing more until that segment ends.
 *
 * <p>A <em>frame</em> time is the render time minus the link's lateness. The actor's <em>shown</em> time is the frame
 * time minus the actor's own delay.
 */
final class Trail implements ReplicaActor.Follower {
    static final int AXES = Crowd.STRIDE;

    private static final int SAMPLES = 16;
    private static final int FIRST_ANGLE = 3;
    private static final double CLOSE_SECONDS = 0.15;
    private static final double MAX_METRES_PER_SECOND = 100;

    // How fast a delay moves toward a new level's, in seconds a second. It shrinks faster, because coarse samples are
    // shown until it has.
    private static final double SHRINKING = 1;
    private static final double GROWING = 0.5;

    final MorpheusActor actor;
    int index;
    /** Whether this client moves or predicts the actor, so that its samples are not what is shown. */
    boolean isLocal;
    /** The key of the parent that the samples are relative to, or 0 if the actor rides on nothing. */
    int parentKey;
    /** The actor's pose before it began to ride, which is shown until its parent has arrived. */
    float @Nullable [] poseBeforeRiding;

    private final Smoother smoother;
    private final Pacing pacing;
    private final ReplicaActor replica;
    private final double[] times = new double[SAMPLES];
    private final float[] samples = new float[SAMPLES * AXES];

    /** A bit for each place in the ring of samples, set if the actor jumped to that sample. */
    private int jumps;

    private int newest = -1;
    private int count;
    private double teleportAt = Double.NEGATIVE_INFINITY;
    private double delay;
    private double extrapolation;

    /**
     * The frame time from which the actor has its level's delay. Until then the delay is longer, or shorter if {@code
     * easing} is negative.
     */
    private double easedAt;

    private double easing;
    private boolean isNewestCoarse;
    /**
     * The time of the last sample if the actor had moved in it, since another sample is then due at this level.
     * Otherwise NaN.
     */
    private double movedAt = Double.NaN;

    Trail(Smoother smoother, Pacing pacing, MorpheusActor actor, ReplicaActor replica) {
        this.smoother = smoother;
        this.pacing = pacing;
        this.actor = actor;
        this.replica = replica;
        delay = pacing.delay(replica.level());
        extrapolation = pacing.extrapolation(replica.level());
    }

    /** See {@link Prefetch}. */
    long prefetchFields() {
        return newest + (long) easing + index;
    }

    long prefetchSamples() {
        int earlier = before(newest);
        return (long) times.length
                + samples.length
                + (long) (times[newest] + times[earlier] + samples[earlier * AXES] + samples[newest * AXES + AXES - 1]);
    }

    int angles() {
        return replica.values().type.movementFields() - FIRST_ANGLE;
    }

    double shownAt(double frame) {
        return frame - delay - easing * Math.max(0, easedAt - frame);
    }

    @Override
    public void onLevel() {
        movedAt = Double.NaN;
        isNewestCoarse = followDelay() || isNewestCoarse;
    }

    /** Starts easing to the level's delay. Returns true if that is shorter. */
    private boolean followDelay() {
        double frame = smoother.frameTime();
        double next = pacing.delay(replica.level());
        if (next != delay) {
            double excess = frame - shownAt(frame) - next;

            delay = next;
            extrapolation = pacing.extrapolation(replica.level());
            easing = excess > 0 ? SHRINKING : -GROWING;
            easedAt = frame + excess / easing;
            smoother.forgetSegment(index);
            return excess > 0;
        }
        return false;
    }

    @Override
    public void onSample(int tick) {
        if (replica.values().parentKey() != parentKey) {
            // Samples that are relative to different parents cannot be interpolated, so the trail starts again.
            if (parentKey == 0 && count > 0) {
                poseBeforeRiding = Arrays.copyOfRange(samples, newest * AXES, (newest + 1) * AXES);
            }
            parentKey = replica.values().parentKey();
            count = 0;
            movedAt = Double.NaN;
            smoother.onParentOrLocalChanged(this);
        }
        double time = tick * pacing.tickSeconds;
        double shown = shownAt(smoother.frameTime());
        if (isNewestCoarse
                && count > 1
                && shown < times[newest]
                && !isJump(newest)
                && time - times[newest] < CLOSE_SECONDS) {
            dropNewest(shown);
        }
        isNewestCoarse = false;
        if (count > 0 && time <= times[newest]) {
            // This sample is a finer one of the same tick, or an older one. It replaces the newest, unless the actor is
            // shown on its way there.
            if (count == 1 || shown <= times[before(newest)] || shown >= times[newest]) {
                read(newest);
                smoother.forgetSegment(index);
            }
            return;
        }
        if (count > 0 && (shown >= times[newest] || shown <= times[oldest()] || count == SAMPLES)) {
            pinIfPastTheEnd(time, shown);
            smoother.forgetSegment(index);
        }
        int previous = newest;
        read(append(time));
        if (count > 1 && ((times[previous] < teleportAt && teleportAt <= time) || isTooFast(previous, newest))) {
            jumps |= 1 << newest;
        }
        smoother.onNewSample(index);
        if (time > movedAt) {
            pacing.onGap(replica.level(), time - movedAt);
        }
        movedAt = count > 1
                        && (samples[newest * AXES] != samples[previous * AXES]
                                || samples[newest * AXES + 1] != samples[previous * AXES + 1])
                ? time
                : Double.NaN;
        followDelay();
    }

    @Override
    public void onTeleport(int tick) {
        teleportAt = tick * pacing.tickSeconds;
        for (int at = newest, left = count; left > 1 && times[at] >= teleportAt; at = before(at), left--) {
            jumps |= times[before(at)] < teleportAt ? 1 << at : 0;
        }
        smoother.forgetSegment(index);
    }

    /**
     * Writes the pose at a frame time and then its change per second. Returns the frame time at which the segment ends.
     */
    double segment(double frame, float[] out, int at) {
        double shown = shownAt(frame);
        boolean isEasing = frame < easedAt;
        double speed = isEasing ? 1 + easing : 1;
        double until = frame + (trace(shown, speed, out, at) - shown) / speed;
        return isEasing ? Math.min(until, easedAt) : until;
    }

    boolean isPastTheEnd(double frame) {
        return shownAt(frame) >= times[newest];
    }

    /** As {@link #segment}, in shown time. */
    private double trace(double shown, double speed, float[] out, int at) {
        double past = shown - times[newest];
        if (past >= 0) {
            boolean isStill = past >= 2 * extrapolation || count == 1 || isJump(newest);
            boolean isGoing = past < extrapolation;
            double ahead = isStill ? 0 : isGoing ? past : 2 * extrapolation - past;
            write(newest, isStill ? newest : before(newest), newest, ahead, isGoing ? speed : -speed, out, at);
            return isStill ? Double.POSITIVE_INFINITY : times[newest] + (isGoing ? extrapolation : 2 * extrapolation);
        }
        int to = newest;
        int left = count - 1;
        for (; left > 0 && times[before(to)] > shown; left--) {
            to = before(to);
        }
        int from = left == 0 ? to : before(to);
        write(from, from, isJump(to) ? from : to, shown - times[from], speed, out, at);
        return times[to];
    }

    /**
     * Writes the pose {@code seconds} after the sample {@code origin}, at the velocity between the samples {@code from}
     * and {@code to}.
     */
    private void write(int origin, int from, int to, double seconds, double speed, float[] out, int at) {
        double perSecond = from == to ? 0 : 1 / (times[to] - times[from]);
        for (int axis = 0; axis < AXES; axis++) {
            double step = samples[to * AXES + axis] - samples[from * AXES + axis];
            double velocity = perSecond
                    * ((axis < FIRST_ANGLE || Math.abs(step) <= 180) ? step : step - 360 * Math.rint(step / 360));
            out[at + axis] = (float) (samples[origin * AXES + axis] + velocity * seconds);
            out[at + AXES + axis] = (float) (velocity * speed);
        }
    }

    /** Makes the pose that is being shown a sample, so that the path to the next one starts from there. */
    private void pinIfPastTheEnd(double nextTime, double shown) {
        if (shown > times[newest] && shown < nextTime) {
            float[] pose = smoother.scratch;
            trace(shown, 1, pose, 0);
            teleportAt = times[newest] < teleportAt && teleportAt <= shown ? nextTime : teleportAt;
            System.arraycopy(pose, 0, samples, append(shown) * AXES, AXES);
        }
    }

    /**
     * Drops a coarse sample that lies just before a fine one, since it would show as a twitch. If the actor is already
     * heading for it, the pose being shown replaces it.
     */
    private void dropNewest(double shown) {
        float[] pose = smoother.scratch;
        trace(shown, 1, pose, 0);
        newest = before(newest);
        count--;
        if (shown > times[newest]) {
            System.arraycopy(pose, 0, samples, append(shown) * AXES, AXES);
        }
        smoother.forgetSegment(index);
    }

    private int append(double time) {
        newest = (newest + 1) % SAMPLES;
        count = Math.min(SAMPLES, count + 1);
        times[newest] = time;
        jumps &= ~(1 << newest);
        return newest;
    }

    private void read(int place) {
        ActorValues values = replica.values();
        for (int field = 0; field < AXES; field++) {
            int value = field < values.type.movementFields() ? values.fields[field] : 0;
            samples[place * AXES + field] =
                    (float) (field < FIRST_ANGLE ? value * pacing.metresPerUnit : Units.degrees(value));
        }
    }

    private boolean isTooFast(int from, int to) {
        double squared = 0;
        for (int axis = 0; axis < FIRST_ANGLE; axis++) {
            double step = samples[to * AXES + axis] - samples[from * AXES + axis];
            squared += step * step;
        }
        double most = MAX_METRES_PER_SECOND * Math.max(pacing.tickSeconds, times[to] - times[from]);
        return squared > most * most;
    }

    private boolean isJump(int place) {
        return (jumps >>> place & 1) != 0;
    }

    private int oldest() {
        return (newest + SAMPLES + 1 - count) % SAMPLES;
    }

    private static int before(int place) {
        return (place + SAMPLES - 1) % SAMPLES;
    }
}
