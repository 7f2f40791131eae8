package io.throng.client.internal.smoothing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.client.Crowd;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.MorpheusActor;
import io.throng.model.internal.types.ActorValues;
import io.throng.model.internal.values.Poses;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One actor's recent samples, and the path through them. The path is made of straight segments, so a caller asks for a
 * {@link #startSegment segment} and needs nothing more until that segment ends.
 *
 * <p>A <em>frame</em> time is the render time minus the link's lateness. The actor's <em>shown</em> time is the frame
 * time minus the actor's own delay.
 */
final class Trail implements ReplicaActor.Follower {
    private static final int AXES = Crowd.STRIDE;
    private static final int SAMPLES = 16;

    /** A sample is a pose and then its time. */
    private static final int STRIDE = AXES + 1;

    private static final double CLOSE_SECONDS = 0.15;

    /**
     * An actor is extrapolated at no more than twice its speed before its last step, plus this. One long move says nothing about
     * where the actor goes next.
     */
    private static final double SUDDEN_METRES_PER_SECOND = 10;

    /** The shortest time in which a {@link #gap} closes. */
    private static final double GAP_SECONDS = 0.4;

    // How fast a delay moves toward a new level's, in seconds a second. It shrinks faster, because coarse samples are
    // shown until it has.
    private static final double SHRINKING = 1;
    private static final double GROWING = 0.5;

    final MorpheusActor actor;
    final ReplicaActor replica;
    int index;

    /** Whether this client moves or predicts the actor, so that its samples are not what is shown. */
    boolean isLocal;

    /** Whether the smoother has it among the special actors. */
    boolean isListed;

    /** The key of the parent that the samples are relative to, or 0 if the actor rides on nothing. */
    int parentKey;

    private final Smoother smoother;
    private final Pacing pacing;
    private final double[] samples = new double[SAMPLES * STRIDE];

    /**
     * After the actor has stepped on or off a base, this times the seconds until {@link #gapClosedAt} is added to its pose. Its client
     * saw the base at another time than this client does, so the actor would otherwise jump by the base's travel in between.
     */
    private double @Nullable [] gap;

    private double gapClosedAt;

    /** Whether the smoother's segment for this actor is a guess beyond the newest sample. */
    private boolean isExtrapolated;

    /** A bit for each place in the ring of samples, set if the actor jumped to that sample. */
    private int jumps;

    private int newest = -1;
    private int count;
    private int teleports;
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
        return (long) (samples.length + time(newest) + samples[newest * STRIDE] + samples[before(newest) * STRIDE]);
    }

    /** Whether the pose needs more than a segment: the actor rides, has just stopped riding, or is moved or predicted here. */
    boolean isSpecial(double frame) {
        return isLocal || parentKey != 0 || (gap != null && frame < gapClosedAt);
    }

    int angles() {
        return replica.values().type.movementFields() - Poses.YAW;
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
            smoother.segments.forget(index);
            return excess > 0;
        }
        return false;
    }

    @Override
    public void onSample(int tick) {
        ActorValues values = replica.values();
        boolean isJump = values.teleports() != teleports;
        teleports = values.teleports();
        if (values.parentKey() == parentKey) {
            addSample(tick, isJump);
            return;
        }
        // Samples that are relative to different parents cannot be interpolated, so the trail starts again.
        double[] before = (count == 0 || isJump || isLocal) ? null : Arrays.copyOf(smoother.drawnNow(this), AXES);
        parentKey = values.parentKey();
        count = 0;
        movedAt = Double.NaN;
        gap = null;
        addSample(tick, false);
        if (before != null) {
            double[] after = smoother.drawnNow(this);
            Arrays.setAll(before, axis -> Poses.step(axis, after[axis], before[axis]) / gapSeconds());
            gap = before;
            gapClosedAt = smoother.frameTime() + gapSeconds();
        }
        smoother.segments.forget(index);
        smoother.listIfSpecial(this);
    }

    void addGap(double frame, double[] pose) {
        if (gap != null && frame < gapClosedAt && !isLocal) {
            for (int axis = 0; axis < AXES; axis++) {
                pose[axis] += gap[axis] * Math.min(gapSeconds(), gapClosedAt - frame);
            }
        }
    }

    private double gapSeconds() {
        return Math.max(GAP_SECONDS, delay);
    }

    private void addSample(int tick, boolean isJump) {
        double time = tick * pacing.tickSeconds;
        double shown = shownAt(smoother.frameTime());
        if (isNewestCoarse
                && count > 1
                && shown < time(newest)
                && !isJump(newest)
                && time - time(newest) < CLOSE_SECONDS) {
            dropNewest(shown);
        }
        isNewestCoarse = false;
        if (count > 0 && time <= time(newest)) {
            // This sample is a finer one of the same tick, or an older one. It replaces the newest, unless the actor is
            // shown on its way there.
            if (count == 1 || isJump || shown <= time(before(newest)) || shown >= time(newest)) {
                store(newest, isJump);
                smoother.segments.forget(index);
            }
            return;
        }
        // In a full ring, the new sample and a pin may overwrite the two oldest.
        int firstKept = (oldest() + (count >= SAMPLES - 1 ? 2 : 0)) % SAMPLES;
        if (count > 0 && (shown >= time(newest) || shown <= time(firstKept))) {
            pinIfPastTheEnd(time, shown);
            smoother.segments.forget(index);
        }
        int previous = newest;
        store(append(time), isJump);
        if (isExtrapolated) {
            // A new sample changes only a guess. A segment between two samples stays valid.
            smoother.segments.forget(index);
        }
        if (time > movedAt) {
            pacing.onGap(replica.level(), time - movedAt);
        }
        movedAt = count > 1
                        && (samples[newest * STRIDE] != samples[previous * STRIDE]
                                || samples[newest * STRIDE + 1] != samples[previous * STRIDE + 1])
                ? time
                : Double.NaN;
        followDelay();
    }

    /** As {@link #read}, for the smoother to keep. */
    double startSegment(double frame, double[] out) {
        isExtrapolated = shownAt(frame) >= time(newest);
        return read(frame, out);
    }

    /** Writes the pose at a frame time and then its change per second. Returns the frame time at which that segment ends. */
    double read(double frame, double[] out) {
        double shown = shownAt(frame);
        boolean isEasing = frame < easedAt;
        double speed = isEasing ? 1 + easing : 1;
        double until = frame + (trace(shown, speed, out) - shown) / speed;
        return isEasing ? Math.min(until, easedAt) : until;
    }

    /** As {@link #read}, in shown time. */
    private double trace(double shown, double speed, double[] out) {
        double past = shown - time(newest);
        if (past >= 0) {
            boolean isStill = past >= 2 * extrapolation || count == 1 || isJump(newest);
            boolean isGoing = past < extrapolation;
            double trust = isStill ? 0 : trust();
            double ahead = isGoing ? past : 2 * extrapolation - past;
            write(
                    newest,
                    isStill ? newest : before(newest),
                    newest,
                    trust * ahead,
                    trust * (isGoing ? speed : -speed),
                    out);
            return isStill ? Double.POSITIVE_INFINITY : time(newest) + (isGoing ? extrapolation : 2 * extrapolation);
        }
        int to = newest;
        int left = count - 1;
        for (; left > 0 && time(before(to)) > shown; left--) {
            to = before(to);
        }
        int from = left == 0 ? to : before(to);
        write(from, from, isJump(to) ? from : to, shown - time(from), speed, out);
        return time(to);
    }

    /** The share of the last step's speed at which the actor is extrapolated. */
    private double trust() {
        double earlier = (count < 3 || isJump(before(newest))) ? 0 : speedInto(before(newest));
        return Math.min(1, (2 * earlier + SUDDEN_METRES_PER_SECOND) / speedInto(newest));
    }

    private double speedInto(int place) {
        double squared = 0;
        for (int axis = 0; axis < Poses.YAW; axis++) {
            double step = samples[place * STRIDE + axis] - samples[before(place) * STRIDE + axis];
            squared += step * step;
        }
        return Math.sqrt(squared) / (time(place) - time(before(place)));
    }

    /**
     * Writes the pose {@code seconds} after the sample {@code origin}, at the velocity between the samples {@code from}
     * and {@code to}.
     */
    private void write(int origin, int from, int to, double seconds, double speed, double[] out) {
        double perSecond = from == to ? 0 : 1 / (time(to) - time(from));
        for (int axis = 0; axis < AXES; axis++) {
            double step = samples[to * STRIDE + axis] - samples[from * STRIDE + axis];
            double velocity = perSecond
                    * ((axis < Poses.YAW || Math.abs(step) <= 180) ? step : step - 360 * Math.rint(step / 360));
            out[axis] = samples[origin * STRIDE + axis] + velocity * seconds;
            out[AXES + axis] = velocity * speed;
        }
    }

    /** Makes the pose that is being shown a sample, so that the path to the next one starts from there. */
    private void pinIfPastTheEnd(double nextTime, double shown) {
        if (shown > time(newest) && shown < nextTime) {
            trace(shown, 1, smoother.scratch);
            System.arraycopy(smoother.scratch, 0, samples, append(shown) * STRIDE, AXES);
        }
    }

    /**
     * Drops a coarse sample that lies just before a fine one, since it would show as a twitch. If the actor is already
     * heading for it, the pose being shown replaces it.
     */
    private void dropNewest(double shown) {
        trace(shown, 1, smoother.scratch);
        newest = before(newest);
        count--;
        if (shown > time(newest)) {
            System.arraycopy(smoother.scratch, 0, samples, append(shown) * STRIDE, AXES);
        }
        smoother.segments.forget(index);
    }

    private int append(double time) {
        newest = (newest + 1) % SAMPLES;
        count = Math.min(SAMPLES, count + 1);
        samples[newest * STRIDE + AXES] = time;
        jumps &= ~(1 << newest);
        return newest;
    }

    /** Makes the replica's pose the sample in this place. */
    private void store(int place, boolean isJump) {
        ActorValues values = replica.values();
        Poses.read(values.fields, values.type.movementFields(), pacing.metresPerUnit, smoother.scratch);
        System.arraycopy(smoother.scratch, 0, samples, place * STRIDE, AXES);
        jumps |= isJump ? 1 << place : 0;
    }

    private double time(int place) {
        return samples[place * STRIDE + AXES];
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
