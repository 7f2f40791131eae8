package io.throng.client.internal.smoothing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.client.Crowd;
import io.throng.client.internal.link.ServerClock;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Pose;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Smooths the crowd. An actor's path is a series of straight segments, and its present segment is kept in flat arrays.
 * A frame reads those arrays in order, and consults an actor's {@link Trail} only when its segment has ended, which for
 * most actors is twice a second.
 */
public final class Smoother implements Crowd {
    private static final int SEGMENT = 2 * STRIDE;

    /** A segment ends after this long at most, so that a float can hold the time into it precisely. */
    private static final double LONGEST_SEGMENT_SECONDS = 60;

    final float[] scratch = new float[SEGMENT];

    private final ServerClock clock;
    private final GameGuard guard;
    private final Map<MorpheusActor, Trail> byActor = new HashMap<>();
    private final List<Trail> trails = new ArrayList<>();
    /** The actors whose pose needs more than their segment: riders, and actors that this client moves or predicts. */
    private final List<Trail> special = new ArrayList<>();

    private final IntFunction<@Nullable MorpheusActor> parents;
    private final double[][] chain = new double[Poses.MAX_DEPTH + 1][Poses.SIZE];
    private final BitSet isExtrapolated = new BitSet();
    private @Nullable Pacing pacing;

    /** For each actor, the frame times at which its segment starts and ends. */
    private double[] spans = {};

    /** For each actor, its pose at the segment's start, and then the change per second. */
    private float[] segments = {};

    private int[] ended = {};

    public Smoother(ServerClock clock, GameGuard guard, IntFunction<@Nullable MorpheusActor> parents) {
        this.parents = parents;
        this.clock = clock;
        this.guard = guard;
    }

    public void add(MorpheusActor actor, ReplicaActor replica, ReplicationSettings settings) {
        pacing = pacing == null ? new Pacing(settings) : pacing;
        var trail = new Trail(this, pacing, actor, replica);
        trail.index = trails.size();
        trails.add(trail);
        byActor.put(actor, trail);
        if (2 * trails.size() > spans.length) {
            spans = Arrays.copyOf(spans, 4 * trails.size());
            segments = Arrays.copyOf(segments, 2 * SEGMENT * trails.size());
            ended = new int[2 * trails.size()];
        }
        forgetSegment(trail.index);
        trail.onSample(replica.tick());
        replica.follow(trail);
    }

    /** Says whether this client moves or predicts the actor, and so shows it where it is. */
    public void setLocal(MorpheusActor actor, boolean isLocal) {
        Trail trail = trailOf(actor);
        if (trail.isLocal != isLocal) {
            trail.isLocal = isLocal;
            onParentOrLocalChanged(trail);
        }
    }

    /** The game time that the foreground shows, as of the last poll. */
    public double foregroundTime() {
        return frameTime() - (pacing == null ? 0 : pacing.delay(Level.FOREGROUND));
    }

    public void remove(MorpheusActor actor) {
        Trail gone = byActor.remove(actor);
        if (gone != null) {
            Trail last = trails.remove(trails.size() - 1);
            if (!last.equals(gone)) {
                last.index = gone.index;
                trails.set(last.index, last);
                forgetSegment(last.index);
            }
            if (gone.isLocal || gone.parentKey != 0) {
                special.remove(gone);
            }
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
        // These actors' trails have left the CPU's cache. Loading them all together, one level of pointers at a time,
        // overlaps the misses.
        long prefetched = 0;
        for (int i = 0; i < endedCount; i++) {
            prefetched += trails.get(ended[i]).prefetchFields();
        }
        for (int i = 0; i < endedCount; i++) {
            prefetched += trails.get(ended[i]).prefetchSamples();
        }
        Prefetch.keep(prefetched);
        for (int i = 0; i < endedCount; i++) {
            startSegment(ended[i], frame);
            write(ended[i], frame, poses, ended[i] * STRIDE);
        }
        for (int i = 0; i < special.size(); i++) {
            double[] pose = resolve(special.get(i), time, frame, 0);
            for (int axis = 0; axis < STRIDE; axis++) {
                poses[special.get(i).index * STRIDE + axis] = (float) pose[axis];
            }
        }
        return count;
    }

    @Override
    public Pose pose(MorpheusActor actor, double time) {
        return Poses.toPose(resolve(trailOf(actor), time, frameOf(time), 0));
    }

    @Override
    public double shownTime(MorpheusActor actor, double time) {
        Trail trail = trailOf(actor);
        // A rider is shown at the time of what carries it.
        for (int depth = 0; depth < Poses.MAX_DEPTH; depth++) {
            Trail parent =
                    parentOf(trail.isLocal ? ActorHandle.of(trail.actor).localPose(time, chain[0]) : trail.parentKey);
            if (parent == null) {
                break;
            }
            trail = parent;
        }
        return trail.isLocal ? time : trail.shownAt(frameOf(time));
    }

    /** The frame time as of the last poll, which is close to the time that was last drawn. */
    double frameTime() {
        return clock.seconds() - clock.latenessSeconds();
    }

    void onParentOrLocalChanged(Trail trail) {
        special.remove(trail);
        if (trail.isLocal || trail.parentKey != 0) {
            special.add(trail);
        }
        forgetSegment(trail.index);
    }

    void forgetSegment(int index) {
        spans[2 * index + 1] = Double.NEGATIVE_INFINITY;
    }

    /** A new sample changes only an extrapolated segment. A segment between two samples stays valid. */
    void onNewSample(int index) {
        if (isExtrapolated.get(index)) {
            forgetSegment(index);
        }
    }

    private boolean hasEnded(int index, double frame) {
        return frame < spans[2 * index] || frame >= spans[2 * index + 1];
    }

    private void write(int index, double frame, float[] poses, int at) {
        float seconds = (float) (frame - spans[2 * index]);
        float[] all = segments;
        int segment = index * SEGMENT;
        poses[at] = all[segment] + all[segment + 6] * seconds;
        poses[at + 1] = all[segment + 1] + all[segment + 7] * seconds;
        poses[at + 2] = all[segment + 2] + all[segment + 8] * seconds;
        poses[at + 3] = all[segment + 3] + all[segment + 9] * seconds;
        poses[at + 4] = all[segment + 4] + all[segment + 10] * seconds;
        poses[at + 5] = all[segment + 5] + all[segment + 11] * seconds;
    }

    private void startSegment(int index, double frame) {
        Trail trail = trails.get(index);
        spans[2 * index] = frame;
        spans[2 * index + 1] =
                Math.min(frame + LONGEST_SEGMENT_SECONDS, trail.segment(frame, segments, index * SEGMENT));
        isExtrapolated.set(index, trail.isPastTheEnd(frame));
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

    /** The world pose, in an array that is reused. */
    private double[] resolve(Trail trail, double time, double frame, int depth) {
        double[] pose = chain[depth];
        int key = trail.parentKey;
        if (trail.isLocal) {
            key = ActorHandle.of(trail.actor).localPose(time, pose);
        } else {
            if (hasEnded(trail.index, frame)) {
                startSegment(trail.index, frame);
            }
            write(trail.index, frame, scratch, 0);
            for (int axis = 0; axis < STRIDE; axis++) {
                pose[axis] = scratch[axis];
            }
        }
        MorpheusActor parent = key == 0 || depth == Poses.MAX_DEPTH ? null : parents.apply(key);
        Trail carrier = parent == null ? null : byActor.get(parent);
        if (carrier != null) {
            Poses.place(pose, trail.angles(), resolve(carrier, time, frame, depth + 1));
        } else if (parent != null && ActorHandle.of(parent).movement() != null) {
            // The parent has been destroyed, but the rider's own state does not show that yet.
            ActorHandle.of(parent).localPose(time, chain[depth + 1]);
            Poses.place(pose, trail.angles(), chain[depth + 1]);
        } else if (key != 0 && trail.poseBeforeRiding != null) {
            for (int axis = 0; axis < STRIDE; axis++) {
                pose[axis] = trail.poseBeforeRiding[axis];
            }
        }
        return pose;
    }

    private @Nullable Trail parentOf(int key) {
        MorpheusActor parent = key == 0 ? null : parents.apply(key);
        return parent == null ? null : byActor.get(parent);
    }
}
