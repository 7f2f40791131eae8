package io.throng.client.internal.smoothing;

import io.throng.base.internal.memory.Prefetch;
import io.throng.client.Crowd;
import io.throng.client.internal.link.ServerClock;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Pose;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.ActorHandle;
import io.throng.model.internal.hosting.GameGuard;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Codecs;
import io.throng.model.internal.values.Poses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Smooths the crowd. An actor's path is a series of straight segments, and its present segment is kept in {@link Segments}. A fill
 * consults an actor's {@link Trail} only when its segment has ended, which for most actors is twice a second.
 */
public final class Smoother implements Crowd {
    /** Room for a pose and its change per second. */
    final double[] scratch = new double[2 * STRIDE];

    final Segments segments = new Segments();

    private final GameGuard guard;
    private final Map<MorpheusActor, Trail> byActor = new HashMap<>();
    private final List<Trail> trails = new ArrayList<>();

    /** The actors whose pose needs more than their segment. See {@link Trail#isSpecial}. */
    private final List<Trail> special = new ArrayList<>();

    private final double[][] chain = new double[Poses.MAX_DEPTH + 1][2 * STRIDE];
    private ServerClock clock;
    private @Nullable Pacing pacing;
    private int[] ended = {};

    public Smoother(ServerClock clock, GameGuard guard) {
        this.clock = clock;
        this.guard = guard;
    }

    /** Starts on another world's time, once the last world's actors have all been removed. */
    public void restart(ServerClock next) {
        clock = next;
        pacing = null;
    }

    public void add(MorpheusActor actor, ReplicaActor replica, ReplicationSettings settings) {
        pacing = pacing == null ? new Pacing(settings) : pacing;
        var trail = new Trail(this, pacing, actor, replica);
        trail.index = trails.size();
        trails.add(trail);
        byActor.put(actor, trail);
        segments.add(trail.index);
        ended = trails.size() > ended.length ? new int[2 * trails.size()] : ended;
        trail.onSample(replica.tick());
        replica.follow(trail);
    }

    /** Says whether this client moves or predicts the actor, and so shows it where it is. */
    public void setLocal(MorpheusActor actor, boolean isLocal) {
        Trail trail = trailOf(actor);
        trail.isLocal = isLocal;
        listIfSpecial(trail);
    }

    /** The game time that the foreground shows, as of the last poll. */
    public double foregroundTime() {
        return frameTime() - (pacing == null ? 0 : pacing.delay(Level.FOREGROUND));
    }

    /** Fills in an actor's world pose as it is drawn, and returns its {@link #shownTime}. Returns NaN if it is not in the crowd. */
    public double readDrawn(@Nullable ReplicaActor actor, double time, double[] pose) {
        if (actor == null || !(actor.follower() instanceof Trail trail)) {
            return Double.NaN;
        }
        System.arraycopy(resolve(trail, time, 0), 0, pose, 0, STRIDE);
        return shownTime(trail.actor, time);
    }

    public void remove(MorpheusActor actor) {
        Trail gone = byActor.remove(actor);
        if (gone != null) {
            gone.replica.follow(null);
            Trail last = trails.remove(trails.size() - 1);
            if (!last.equals(gone)) {
                last.index = gone.index;
                trails.set(last.index, last);
                segments.forget(last.index);
            }
            if (gone.isListed) {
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
    public int fill(double time, Vector3 origin, float[] poses) {
        double frame = frameOf(time);
        int count = trails.size();
        if (poses.length < count * STRIDE) {
            throw new IllegalArgumentException(
                    count + " actors need " + count * STRIDE + " floats, and the array has " + poses.length);
        }
        if (!Double.isFinite(origin.x() + origin.y() + origin.z())) {
            throw new IllegalArgumentException("the origin is " + origin + "; use finite numbers");
        }
        startSegments(segments.advance(frame, origin, count, ended), frame);
        segments.fill(origin, count, poses);
        for (int i = special.size() - 1; i >= 0; i--) {
            fillSpecial(special.get(i), time, origin, poses);
            if (!special.get(i).isSpecial(frame)) {
                special.get(i).isListed = false;
                Collections.swap(special, i, special.size() - 1);
                special.remove(special.size() - 1);
            }
        }
        return count;
    }

    @Override
    public Pose pose(MorpheusActor actor, double time) {
        return Poses.toPose(resolve(trailOf(actor), time, 0));
    }

    @Override
    public double shownTime(MorpheusActor actor, double time) {
        Trail trail = trailOf(actor);
        // A rider is shown at the time of what carries it.
        for (int depth = 0; depth < Poses.MAX_DEPTH; depth++) {
            Trail carrier = carrierOf(
                    trail, trail.isLocal ? ActorHandle.of(trail.actor).localPose(time, chain[0]) : trail.parentKey);
            if (carrier == null) {
                break;
            }
            trail = carrier;
        }
        return trail.isLocal ? time : trail.shownAt(frameOf(time));
    }

    /** The frame time as of the last poll, which is close to the time that was last drawn. */
    double frameTime() {
        return clock.seconds() - clock.latenessSeconds();
    }

    /** The actor's world pose as of the last poll, in an array that is reused. */
    double[] drawnNow(Trail trail) {
        return resolve(trail, clock.seconds(), 0);
    }

    /** The next fill takes the actor off the list again if it is no longer special. */
    void listIfSpecial(Trail trail) {
        if (!trail.isListed && trail.isSpecial(frameTime())) {
            trail.isListed = true;
            special.add(trail);
        }
    }

    private void startSegments(int count, double frame) {
        // These actors' trails have left the CPU's cache. Loading them all together, one level of pointers at a time,
        // overlaps the misses.
        long prefetched = 0;
        for (int i = 0; i < count; i++) {
            prefetched += trails.get(ended[i]).prefetchFields() + segments.prefetch(ended[i]);
        }
        for (int i = 0; i < count; i++) {
            prefetched += trails.get(ended[i]).prefetchSamples();
        }
        Prefetch.keep(prefetched);
        for (int i = 0; i < count; i++) {
            Trail trail = trails.get(ended[i]);
            segments.set(ended[i], scratch, trail.startSegment(frame, scratch), trail.parentKey != 0);
        }
    }

    private void fillSpecial(Trail trail, double time, Vector3 origin, float[] poses) {
        double[] pose = chain[0];
        if (trail.parentKey != 0 && !trail.isLocal) {
            segments.readLocal(trail.index, pose);
            toWorld(trail, trail.parentKey, time, 0);
        } else {
            resolve(trail, time, 0);
        }
        pose[0] -= origin.x();
        pose[1] -= origin.y();
        pose[2] -= origin.z();
        for (int axis = 0; axis < STRIDE; axis++) {
            poses[trail.index * STRIDE + axis] = (float) pose[axis];
        }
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

    /** The world pose, at full precision, in an array that is reused. */
    private double[] resolve(Trail trail, double time, int depth) {
        int key = trail.parentKey;
        if (trail.isLocal) {
            key = ActorHandle.of(trail.actor).localPose(time, chain[depth]);
        } else {
            trail.read(frameOf(time), chain[depth]);
        }
        return toWorld(trail, key, time, depth);
    }

    /** Converts the local pose at this depth of the chain to the world pose. */
    private double[] toWorld(Trail trail, int key, double time, int depth) {
        double[] pose = chain[depth];
        Trail carrier = depth == Poses.MAX_DEPTH ? null : carrierOf(trail, key);
        if (carrier != null) {
            Poses.toWorld(pose, trail.angles(), resolve(carrier, time, depth + 1));
        } else if (key != 0) {
            // The parent is not being smoothed: it has yet to arrive, has been destroyed, or is of a type that the game
            // lacks.
            trail.replica.ride().toWorld(key, pose);
        }
        trail.addGap(frameOf(time), pose);
        return pose;
    }

    private static @Nullable Trail carrierOf(Trail rider, int key) {
        ReplicaActor parent = key == 0 ? null : rider.replica.ride().find(key);
        return parent != null && parent.follower() instanceof Trail carrier ? carrier : null;
    }
}
