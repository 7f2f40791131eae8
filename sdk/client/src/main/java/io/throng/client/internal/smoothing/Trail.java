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
 * One actor's recent samples, and the path through them. That path is straight between any two of its corners, so a
 * caller asks for a {@link #leg} and needs nothing more until that ends.
 *
 * <p>A <em>frame</em> time is the render time less the link's lateness. The actor's <em>shown</em> time is that less
 * its own delay.
 */
final class Trail implements ReplicaActor.Follower {
    static final int CHANNELS = Crowd.STRIDE;

    private static final int SAMPLES = 16;
    private static final int FIRST_ANGLE = 3;
    private static final double CLOSE_SECONDS = 0.15;
    private static final double MAX_METRES_PER_SECOND = 100;

    // How fast a delay moves toward a new level's, in seconds a second. Until it has shrunk, coarse samples are shown.
    private static final double SHRINKING = 1;
    private static final double GROWING = 0.5;

    final MorpheusActor actor;
    int index;
    /** Whether this client moves or predicts the actor, so that its samples are not what is shown. */
    boolean isLocal;
    /** What its samples are relative to. */
    int parentKey;
    /** Where it was before it began to ride, which is shown until its parent has arrived. */
    float @Nullable [] lastFree;

    private final Smoother smoother;
    private final Pacing pacing;
    private final ReplicaActor replica;
    private final double[] times = new double[SAMPLES];
    private final float[] samples = new float[SAMPLES * CHANNELS];

    /** By place in the ring: whether the actor jumped to that sample. */
    private int jumps;

    private int newest = -1;
    private int count;
    private double teleportAt = Double.NEGATIVE_INFINITY;
    private double delay;
    private double carryOn;

    /** It has the level's delay from this frame time on. Until then it has more, or less if the rate is negative. */
    private double easedAt;

    private double easing;
    private boolean isNewestCoarse;
    /** The time of the last sample, if the actor had moved in it and so is due another at this level. */
    private double movedAt = Double.NaN;

    Trail(Smoother smoother, Pacing pacing, MorpheusActor actor, ReplicaActor replica) {
        this.smoother = smoother;
        this.pacing = pacing;
        this.actor = actor;
        this.replica = replica;
        delay = pacing.delay(replica.level());
        carryOn = pacing.carryOn(replica.level());
    }

    /** See {@link Prefetch}. */
    long prefetchFields() {
        return newest + (long) easing + index;
    }

    long prefetchSamples() {
        int earlier = before(newest);
        return (long) times.length
                + samples.length
                + (long) (times[newest]
                        + times[earlier]
                        + samples[earlier * CHANNELS]
                        + samples[newest * CHANNELS + CHANNELS - 1]);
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
            carryOn = pacing.carryOn(replica.level());
            easing = excess > 0 ? SHRINKING : -GROWING;
            easedAt = frame + excess / easing;
            smoother.forgetLeg(index);
            return excess > 0;
        }
        return false;
    }

    @Override
    public void onSample(int tick) {
        if (replica.values().parentKey() != parentKey) {
            // There is no path between samples in two frames.
            if (parentKey == 0 && count > 0) {
                lastFree = Arrays.copyOfRange(samples, newest * CHANNELS, (newest + 1) * CHANNELS);
            }
            parentKey = replica.values().parentKey();
            count = 0;
            movedAt = Double.NaN;
            smoother.onReframed(this);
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
            // The same moment more finely, or one that is already past. It may replace what has not begun to show.
            if (count == 1 || shown <= times[before(newest)] || shown >= times[newest]) {
                read(newest);
                smoother.forgetLeg(index);
            }
            return;
        }
        if (count > 0 && (shown >= times[newest] || shown <= times[oldest()] || count == SAMPLES)) {
            pinIfPastTheEnd(time, shown);
            smoother.forgetLeg(index);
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
                        && (samples[newest * CHANNELS] != samples[previous * CHANNELS]
                                || samples[newest * CHANNELS + 1] != samples[previous * CHANNELS + 1])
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
        smoother.forgetLeg(index);
    }

    /**
     * Writes the pose at a frame time and then its change per second, and returns the frame time until which that holds.
     *
     */
    double leg(double frame, float[] out, int at) {
        double shown = shownAt(frame);
        boolean isEasing = frame < easedAt;
        double speed = isEasing ? 1 + easing : 1;
        double until = frame + (trace(shown, speed, out, at) - shown) / speed;
        return isEasing ? Math.min(until, easedAt) : until;
    }

    boolean isPastTheEnd(double frame) {
        return shownAt(frame) >= times[newest];
    }

    /** As {@link #leg}, in shown time. */
    private double trace(double shown, double speed, float[] out, int at) {
        double past = shown - times[newest];
        if (past >= 0) {
            boolean isStill = past >= 2 * carryOn || count == 1 || isJump(newest);
            boolean isGoing = past < carryOn;
            double ahead = isStill ? 0 : isGoing ? past : 2 * carryOn - past;
            write(newest, isStill ? newest : before(newest), newest, ahead, isGoing ? speed : -speed, out, at);
            return isStill ? Double.POSITIVE_INFINITY : times[newest] + (isGoing ? carryOn : 2 * carryOn);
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

    /** Goes {@code seconds} from one sample, at the velocity between two. */
    private void write(int origin, int from, int to, double seconds, double speed, float[] out, int at) {
        double perSecond = from == to ? 0 : 1 / (times[to] - times[from]);
        for (int channel = 0; channel < CHANNELS; channel++) {
            double step = samples[to * CHANNELS + channel] - samples[from * CHANNELS + channel];
            double velocity = perSecond
                    * ((channel < FIRST_ANGLE || Math.abs(step) <= 180) ? step : step - 360 * Math.rint(step / 360));
            out[at + channel] = (float) (samples[origin * CHANNELS + channel] + velocity * seconds);
            out[at + CHANNELS + channel] = (float) (velocity * speed);
        }
    }

    /** Makes the pose that is being shown a sample, so that the path to the next one starts from there. */
    private void pinIfPastTheEnd(double nextTime, double shown) {
        if (shown > times[newest] && shown < nextTime) {
            float[] pose = smoother.scratch;
            trace(shown, 1, pose, 0);
            teleportAt = times[newest] < teleportAt && teleportAt <= shown ? nextTime : teleportAt;
            System.arraycopy(pose, 0, samples, append(shown) * CHANNELS, CHANNELS);
        }
    }

    /** A coarse sample just before a fine one would show as a twitch. If the actor is on its way there, it turns here. */
    private void dropNewest(double shown) {
        float[] pose = smoother.scratch;
        trace(shown, 1, pose, 0);
        newest = before(newest);
        count--;
        if (shown > times[newest]) {
            System.arraycopy(pose, 0, samples, append(shown) * CHANNELS, CHANNELS);
        }
        smoother.forgetLeg(index);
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
        for (int field = 0; field < CHANNELS; field++) {
            int value = field < values.type.movementFields() ? values.fields[field] : 0;
            samples[place * CHANNELS + field] =
                    (float) (field < FIRST_ANGLE ? value * pacing.metresPerUnit : Units.degrees(value));
        }
    }

    private boolean isTooFast(int from, int to) {
        double squared = 0;
        for (int axis = 0; axis < FIRST_ANGLE; axis++) {
            double step = samples[to * CHANNELS + axis] - samples[from * CHANNELS + axis];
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
