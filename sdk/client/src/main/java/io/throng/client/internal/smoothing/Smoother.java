package io.throng.client.internal.smoothing;

import io.throng.client.Crowd;
import io.throng.client.internal.link.ServerClock;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.MorpheusActor;
import io.throng.model.Movement;
import io.throng.model.Pose;
import io.throng.model.Rotation;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Codecs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The crowd's present legs, in flat arrays. A frame reads those in order, and turns to an actor's {@link Trail} only
 * when its leg has ended, which for most is twice a second.
 */
public final class Smoother implements Crowd {
    private static final int LEG = 2 * STRIDE;

    /** Ending a leg by then keeps the seconds into it small enough for a float. */
    private static final double LONGEST_LEG_SECONDS = 60;

    final float[] scratch = new float[LEG];

    private record Own(Trail trail, Movement movement) {}

    private final ServerClock clock;
    private final GameGuard guard;
    private final Map<MorpheusActor, Trail> byActor = new HashMap<>();
    private final List<Trail> trails = new ArrayList<>();
    private final List<Own> own = new ArrayList<>();
    private final BitSet isProvisional = new BitSet();
    private @Nullable Pacing pacing;

    /** For each actor, the frame times at which its leg starts and ends. */
    private double[] spans = {};

    /** For each actor, its pose at that start and then the change per second. */
    private float[] legs = {};

    private int[] ended = {};

    public Smoother(ServerClock clock, GameGuard guard) {
        this.clock = clock;
        this.guard = guard;
    }

    /** {@code written} is the actor's movement if this client is the one that writes it. */
    public void add(
            MorpheusActor actor, ReplicaActor replica, @Nullable Movement written, ReplicationSettings settings) {
        pacing = pacing == null ? new Pacing(settings) : pacing;
        var trail = new Trail(this, pacing, actor, replica);
        trail.index = trails.size();
        trails.add(trail);
        byActor.put(actor, trail);
        if (2 * trails.size() > spans.length) {
            spans = Arrays.copyOf(spans, 4 * trails.size());
            legs = Arrays.copyOf(legs, 2 * LEG * trails.size());
            ended = new int[2 * trails.size()];
        }
        forgetLeg(trail.index);
        trail.onSample(replica.tick());
        replica.follow(trail);
        if (written != null) {
            own.add(new Own(trail, written));
        }
    }

    public void remove(MorpheusActor actor) {
        Trail gone = byActor.remove(actor);
        if (gone != null) {
            Trail last = trails.remove(trails.size() - 1);
            if (!last.equals(gone)) {
                last.index = gone.index;
                trails.set(last.index, last);
                forgetLeg(last.index);
            }
            own.removeIf(each -> each.trail.equals(gone));
        }
    }

    @Override
    public int count() {
        return trails.size();
    }

    @Override
    public MorpheusActor actor(int index) {
        return trails.get(index).actor;
    }

    @Override
    public int fill(double time, float[] poses) {
        double frame = frameOf(time);
        int count = trails.size();
        if (poses.length < count * STRIDE) {
            throw new IllegalArgumentException(
                    count + " actors need " + count * STRIDE + " floats, and the array has " + poses.length);
        }
        int endedCount = 0;
        for (int index = 0; index < count; index++) {
            ended[endedCount] = index;
            endedCount += hasEnded(index, frame) ? 1 : 0;
            write(index, frame, poses, index * STRIDE);
        }
        // Their trails have left the cache since their last legs, so those are fetched together, a hop at a time.
        long prefetched = 0;
        for (int i = 0; i < endedCount; i++) {
            prefetched += trails.get(ended[i]).prefetchFields();
        }
        for (int i = 0; i < endedCount; i++) {
            prefetched += trails.get(ended[i]).prefetchSamples();
        }
        Prefetch.keep(prefetched);
        for (int i = 0; i < endedCount; i++) {
            startLeg(ended[i], frame);
            write(ended[i], frame, poses, ended[i] * STRIDE);
        }
        for (int i = 0; i < own.size(); i++) {
            Movement movement = own.get(i).movement;
            int at = own.get(i).trail.index * STRIDE;
            poses[at] = (float) movement.x();
            poses[at + 1] = (float) movement.y();
            poses[at + 2] = (float) movement.z();
            poses[at + 3] = (float) movement.yaw();
            poses[at + 4] = (float) movement.pitch();
            poses[at + 5] = (float) movement.roll();
        }
        return count;
    }

    @Override
    public Pose pose(MorpheusActor actor, double time) {
        Trail trail = trailOf(actor);
        Movement written = writtenOf(trail);
        if (written != null) {
            return written.pose();
        }
        double frame = frameOf(time);
        if (hasEnded(trail.index, frame)) {
            startLeg(trail.index, frame);
        }
        write(trail.index, frame, scratch, 0);
        return new Pose(
                new Vector3(scratch[0], scratch[1], scratch[2]),
                new Rotation(
                        Math.IEEEremainder(scratch[3], 360),
                        Math.IEEEremainder(scratch[4], 360),
                        Math.IEEEremainder(scratch[5], 360)));
    }

    @Override
    public double shownTime(MorpheusActor actor, double time) {
        Trail trail = trailOf(actor);
        return writtenOf(trail) != null ? time : trail.shownAt(frameOf(time));
    }

    /** That of the last poll, which is about the last that was drawn. */
    double frameTime() {
        return clock.seconds() - clock.latenessSeconds();
    }

    void forgetLeg(int index) {
        spans[2 * index + 1] = Double.NEGATIVE_INFINITY;
    }

    /** A leg between two samples stands whatever follows them. */
    void onNewSample(int index) {
        if (isProvisional.get(index)) {
            forgetLeg(index);
        }
    }

    private boolean hasEnded(int index, double frame) {
        return frame < spans[2 * index] || frame >= spans[2 * index + 1];
    }

    private void write(int index, double frame, float[] poses, int at) {
        float seconds = (float) (frame - spans[2 * index]);
        float[] all = legs;
        int leg = index * LEG;
        poses[at] = all[leg] + all[leg + 6] * seconds;
        poses[at + 1] = all[leg + 1] + all[leg + 7] * seconds;
        poses[at + 2] = all[leg + 2] + all[leg + 8] * seconds;
        poses[at + 3] = all[leg + 3] + all[leg + 9] * seconds;
        poses[at + 4] = all[leg + 4] + all[leg + 10] * seconds;
        poses[at + 5] = all[leg + 5] + all[leg + 11] * seconds;
    }

    private void startLeg(int index, double frame) {
        Trail trail = trails.get(index);
        spans[2 * index] = frame;
        spans[2 * index + 1] = Math.min(frame + LONGEST_LEG_SECONDS, trail.leg(frame, legs, index * LEG));
        isProvisional.set(index, trail.isPastTheEnd(frame));
    }

    private double frameOf(double time) {
        guard.checkThread();
        return Codecs.finite(time) - clock.latenessSeconds();
    }

    private Trail trailOf(MorpheusActor actor) {
        Trail trail = byActor.get(actor);
        if (trail == null) {
            throw new IllegalArgumentException(
                    actor + " is not in this client's crowd: it has no movement, or is not alive here");
        }
        return trail;
    }

    private @Nullable Movement writtenOf(Trail trail) {
        return own.stream()
                .filter(each -> each.trail.equals(trail))
                .map(Own::movement)
                .findFirst()
                .orElse(null);
    }
}
