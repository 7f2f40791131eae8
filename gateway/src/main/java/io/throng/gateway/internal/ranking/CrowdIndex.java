package io.throng.gateway.internal.ranking;

import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.mirror.Frame;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Ranking;
import io.throng.model.internal.values.Units;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the spatial index up to date with the mirror, and builds it only on ticks when a client is ranked. Each actor is indexed where
 * it will be halfway to the next ranking, so that a ranking is right for most of the time that it is in force.
 */
public final class CrowdIndex {
    private static final int SPARE_ON_ONE_SPOT = 64;

    /** While no actor spawns or is destroyed, an index is reused for the time between two rankings divided by this. */
    private static final int AGE_DIVISOR = 4;

    private static final int VELOCITY_FRAMES = 2;
    /** An actor is predicted at no more than this speed, so that one long move does not rank it far beyond where it lands. */
    private static final double MAX_METRES_PER_SECOND = 50;

    private final Mirror mirror;

    /** The types that rank alike share an index. Most games have only one. */
    private final Map<Ranking, SpatialIndex> indices = new LinkedHashMap<>();

    /** Null for a type that is not ranked. */
    private final @Nullable SpatialIndex[] indexByType;

    private final double heaviest;

    private final int[] position = new int[3];
    private final IntArrayList rankedSpawns = new IntArrayList();
    private final int maxAgeTicks;
    private volatile boolean isStale = true;
    private boolean hadDestroyed;
    private int builtTick;

    // The frame that velocities are measured from, the largest movement since then that is predicted, and the factor
    // by which that movement is extrapolated.
    private @Nullable Frame earlier;
    private int maxStep;
    private float stepsAhead;

    public CrowdIndex(Mirror mirror) {
        this.mirror = mirror;
        ReplicationSettings settings = mirror.description().settings();
        maxAgeTicks = settings.tickHz() / settings.rankHz() / AGE_DIVISOR;
        List<ActorType> types = mirror.description().types();
        heaviest = types.stream()
                .filter(CrowdIndex::isRanked)
                .mapToDouble(type -> type.ranking().weight())
                .max()
                .orElse(1);
        int maxOnOneSpot = settings.foreground().actors() + settings.midground().actors() + SPARE_ON_ONE_SPOT;
        indexByType = new SpatialIndex[types.size()];
        for (int type = 0; type < types.size(); type++) {
            if (isRanked(types.get(type))) {
                indexByType[type] =
                        indices.computeIfAbsent(types.get(type).ranking(), unused -> new SpatialIndex(maxOnOneSpot));
            }
        }
    }

    private static boolean isRanked(ActorType type) {
        return type.movementFields() > 0
                && type.minimumLevel() != Level.FOREGROUND
                && type.ranking().maximumLevel() != Level.BACKGROUND;
    }

    private List<Ranker.Pool> pools(Level level) {
        return indices.entrySet().stream()
                .filter(each -> each.getKey().maximumLevel().includes(level))
                .map(each -> new Ranker.Pool(each.getValue(), each.getKey().weight() / heaviest))
                .toList();
    }

    /** A type's weight as the rankers use it, which is relative to that of the heaviest type. */
    public double weight(int typeId) {
        return mirror.description().types().get(typeId).ranking().weight() / heaviest;
    }

    public void onTickEvents(TickEvents events) {
        IntArrayList spawned = events.spawned();
        // Destroyed actors leave the mirror only after their tick's events, so they make the index stale one tick
        // later.
        isStale = isStale
                || hadDestroyed
                || !spawned.isEmpty()
                || events.has(TickEvents.NEWLY_HIDDEN)
                || mirror.tick() - builtTick > maxAgeTicks;
        hadDestroyed = events.has(TickEvents.DESTROYED);
        rankedSpawns.clear();
        for (int i = 0; i < spawned.size(); i++) {
            int slot = spawned.getInt(i);
            if (indexByType[mirror.typeId(slot)] != null) {
                rankedSpawns.addInt(slot);
            }
        }
    }

    /** Chooses the frame to measure velocities from. Call it as each send pass begins. */
    public void measureVelocities() {
        ReplicationSettings settings = mirror.description().settings();
        Frames frames = mirror.frames(Level.FOREGROUND);
        earlier = frames.back(VELOCITY_FRAMES);
        if (earlier != null) {
            maxStep = (int) (MAX_METRES_PER_SECOND
                    * (mirror.tick() - earlier.tick())
                    / settings.tickHz()
                    / settings.metresPerUnit());
            // Rankings and frames are both counted in send passes, so this factor is right even when the passes are
            // late.
            stepsAhead = 0.5f
                    * settings.foreground().rateHz()
                    * (1f / settings.rankHz() + 1f / settings.tickHz())
                    / VELOCITY_FRAMES;
        }
    }

    /** The slots of this tick's spawned actors that take part in ranking. */
    public IntArrayList rankedSpawns() {
        return rankedSpawns;
    }

    /** Reads what {@link #locate} needs. See {@link Prefetch}. */
    public long prefetch(int slot) {
        return mirror.prefetchRow(slot, mirror.fields().current())
                + (earlier == null ? 0 : mirror.prefetchRow(slot, earlier.fields()));
    }

    /** Gives the present position of an actor with movement, or the one ahead at which it is ranked. Only horizontal motion is extrapolated. */
    public void locate(int slot, boolean isAhead, int[] out) {
        int parent = mirror.parent(slot);
        if (parent < 0) {
            locateFree(slot, isAhead, out);
            return;
        }
        locate(parent, isAhead, out);
        int[] row = mirror.fields().current();
        int at = mirror.row(slot);
        // Pitch and roll are left out, since they seldom move a rider far enough to change its rank.
        double yaw = 0;
        for (int below = parent; below >= 0; below = mirror.parent(below)) {
            yaw += Math.toRadians(Units.degrees(row[mirror.row(below) + ActorType.YAW]));
        }
        out[0] = clamp(out[0] + row[at] * Math.cos(yaw) - row[at + 1] * Math.sin(yaw));
        out[1] = clamp(out[1] + row[at] * Math.sin(yaw) + row[at + 1] * Math.cos(yaw));
        out[2] = clamp((double) out[2] + row[at + 2]);
    }

    private void locateFree(int slot, boolean isAhead, int[] out) {
        int[] now = mirror.fields().current();
        int[] then = isAhead && earlier != null && mirror.isHeldSince(slot, earlier.tick()) ? earlier.fields() : now;
        int row = mirror.row(slot);
        ActorType type = mirror.type(slot);
        if (differ(now, then, row, type.teleportsField()) || differ(now, then, row, type.parentField())) {
            then = now;
        }
        out[0] = ahead(now[row], then[row]);
        out[1] = ahead(now[row + 1], then[row + 1]);
        out[2] = now[row + 2];
    }

    /** Rankers for one sender. The function brings the index up to date, and returns the ranker for the foreground or the midground. */
    public Function<Level, Ranker> newRankers() {
        var midground = new Ranker(pools(Level.MIDGROUND));
        Ranker foreground =
                pools(Level.FOREGROUND).size() == indices.size() ? midground : new Ranker(pools(Level.FOREGROUND));
        return level -> {
            if (isStale) {
                buildOnce();
            }
            return level == Level.FOREGROUND ? foreground : midground;
        };
    }

    /** Any sender. It does nothing if another has just built the index. */
    private synchronized void buildOnce() {
        if (!isStale) {
            return;
        }
        builtTick = mirror.tick();
        for (SpatialIndex index : indexByType) {
            if (index != null) {
                index.clear(mirror.capacity());
            }
        }
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            SpatialIndex index = mirror.publicGeneration(slot) == 0 ? null : indexByType[mirror.typeId(slot)];
            if (index != null) {
                locate(slot, true, position);
                index.add(slot, position[0], position[1], position[2]);
            }
        }
        indices.values().forEach(SpatialIndex::build);
        isStale = false;
    }

    private int ahead(int now, int then) {
        int step = now - then;
        int expected = now + (int) (Math.max(-maxStep, Math.min(maxStep, step)) * stepsAhead);
        return Math.max(-Units.MAX_POSITION, Math.min(Units.MAX_POSITION, expected));
    }

    private static boolean differ(int[] now, int[] then, int row, int field) {
        return field >= 0 && now[row + field] != then[row + field];
    }

    private static int clamp(double units) {
        return (int) Math.max(-Units.MAX_POSITION, Math.min(Units.MAX_POSITION, units));
    }
}
