package io.throng.client;

import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives each actor of a class one local representation at a time, by its rank in distance: a full object for the
 * nearest, a crowd instance for the next, and none for the rest. It belongs to the thread that polls.
 *
 * @param <F> a full object, such as an animated mesh
 * @param <I> a crowd instance
 */
public final class RenderTargets<A extends MorpheusActor, F, I> implements AutoCloseable {
    /** An actor that already has a representation counts as a tenth nearer, so that none flickers. This is 0.9 squared. */
    private static final float HOLDER_BIAS = 0.81f;

    /** Makes and removes the game's objects. An actor's old representation is removed before its new one is made. */
    public interface Factory<A extends MorpheusActor, F, I> {
        /** Makes a full object that could show any actor of this actor's class. A call to {@link #reset} follows. */
        F create(A actor);

        /** Makes a new or pooled object show this actor. It must clear whatever the object's last actor left. */
        void reset(F object, A actor);

        /** Hides an object that is going to the pool. */
        void release(F object);

        /** The object will not be used again. */
        void dispose(F object);

        I addInstance(A actor);

        void removeInstance(I instance);
    }

    private final Crowd crowd;
    private final Class<A> type;
    private final int maxFull;
    private final int maxInstances;
    private final Factory<A, F, I> factory;
    private final Map<A, F> full = new LinkedHashMap<>();
    private final Map<A, I> instances = new LinkedHashMap<>();

    /** Released objects, oldest first. These and the objects in use never number more than {@code maxFull}. */
    private final List<Map.Entry<Class<?>, F>> pool = new ArrayList<>();

    private float[] squaredMetres = {};

    public RenderTargets(Crowd crowd, Class<A> type, int maxFull, int maxInstances, Factory<A, F, I> factory) {
        if (maxFull < 0 || maxInstances < 0) {
            throw new IllegalArgumentException("the caps are " + maxFull + " and " + maxInstances + "; use 0 or more");
        }
        this.crowd = crowd;
        this.type = type;
        this.maxFull = maxFull;
        this.maxInstances = maxInstances;
        this.factory = factory;
    }

    /** A live view of the actors that have full objects. */
    public Map<A, F> fullObjects() {
        return Collections.unmodifiableMap(full);
    }

    public Map<A, I> instances() {
        return Collections.unmodifiableMap(instances);
    }

    /**
     * Ranks the actors again, and drops destroyed ones. This sorts the whole crowd, so call it only a few times a
     * second.
     */
    public void update(Vector3 viewpoint, double time) {
        int count = crowd.count();
        squaredMetres = squaredMetres.length < count ? new float[2 * count] : squaredMetres;
        for (int index = 0; index < count; index++) {
            MorpheusActor actor = crowd.actor(index);
            double metres =
                    type.isInstance(actor) ? crowd.pose(actor, time).position().distanceTo(viewpoint) : 0;
            squaredMetres[index] = (float) (metres * metres);
        }
        Set<A> wantFull =
                new LinkedHashSet<>(nearest(count, maxFull, actor -> !actor.hasAuthority(), full::containsKey));
        Set<A> wantInstance = new LinkedHashSet<>(nearest(
                count,
                maxInstances,
                actor -> !actor.hasAuthority() && !wantFull.contains(actor),
                actor -> instances.containsKey(actor) || full.containsKey(actor)));
        wantFull.addAll(nearest(count, count, MorpheusActor::hasAuthority, actor -> false));
        keepOnly(wantFull, wantInstance);
        wantFull.forEach(actor -> full.computeIfAbsent(actor, this::acquire));
        wantInstance.forEach(actor -> instances.computeIfAbsent(actor, factory::addInstance));
        long inUse =
                full.keySet().stream().filter(actor -> !actor.hasAuthority()).count();
        while (pool.size() + inUse > maxFull) {
            factory.dispose(pool.remove(0).getValue());
        }
    }

    /** Removes every representation, and empties the pool. */
    @Override
    public void close() {
        keepOnly(Set.of(), Set.of());
        pool.forEach(pooled -> factory.dispose(pooled.getValue()));
        pool.clear();
    }

    private List<A> nearest(int count, int places, Predicate<A> isCandidate, Predicate<A> isHolder) {
        long[] keys = new long[count];
        int candidates = 0;
        for (int index = 0; index < count; index++) {
            MorpheusActor actor = crowd.actor(index);
            if (type.isInstance(actor) && isCandidate.test(type.cast(actor))) {
                float squared = squaredMetres[index] * (isHolder.test(type.cast(actor)) ? HOLDER_BIAS : 1);
                keys[candidates++] = (long) Float.floatToIntBits(squared) << 32 | index;
            }
        }
        Arrays.sort(keys, 0, candidates);
        return Arrays.stream(keys, 0, Math.min(places, candidates))
                .mapToObj(key -> type.cast(crowd.actor((int) key)))
                .toList();
    }

    private void keepOnly(Set<A> wantFull, Set<A> wantInstance) {
        full.entrySet().removeIf(entry -> {
            boolean goes = !wantFull.contains(entry.getKey());
            if (goes && entry.getKey().hasAuthority()) {
                factory.dispose(entry.getValue());
            } else if (goes) {
                factory.release(entry.getValue());
                pool.add(Map.entry(entry.getKey().getClass(), entry.getValue()));
            }
            return goes;
        });
        instances.entrySet().removeIf(entry -> {
            boolean goes = !wantInstance.contains(entry.getKey());
            if (goes) {
                factory.removeInstance(entry.getValue());
            }
            return goes;
        });
    }

    private F acquire(A actor) {
        int index = actor.hasAuthority()
                ? -1
                : pool.stream().map(Map.Entry::getKey).toList().lastIndexOf(actor.getClass());
        F object = index < 0 ? factory.create(actor) : pool.remove(index).getValue();
        factory.reset(object, actor);
        return object;
    }
}
