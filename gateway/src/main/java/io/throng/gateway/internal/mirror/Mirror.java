package io.throng.gateway.internal.mirror;

import io.throng.base.internal.memory.Prefetch;
import io.throng.link.internal.batch.Step;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.Storage;
import io.throng.model.internal.types.WorldDescription;
import io.throng.model.internal.values.ActorId;
import io.throng.model.internal.values.Poses;
import io.throng.protocol.internal.state.PageVersion;
import java.util.Arrays;
import java.util.BitSet;
import org.agrona.collections.IntArrayList;

/**
 * The gateway's copy of every shared actor, in flat arrays by slot. Only {@link TickEvents} changes the actors. A destroyed actor
 * stays here until every client has been given that tick's events.
 */
public final class Mirror {
    private static final byte[][] NO_BLOBS = {};
    private static final int[] NO_TICKS = {};
    private static final int[] NO_GROUPS = {};
    private static final MirroredArray[] NO_ARRAYS = {};

    private final WorldDescription description;
    private final ActorType[] actorTypes;
    private final FieldStore fields;
    private final PoseStore foregroundPoses;
    private final PoseStore midgroundPoses;
    private final Frames foregroundFrames;
    private final Frames midgroundFrames;

    private final IntArrayList raised = new IntArrayList();

    private final int[][] changedTicks = new int[Levels.COUNT][0];
    private int[] generations = {};
    private int[] types = {};
    private int[] authorities = {};
    private int[] owners = {};
    private int[] rows = {};
    private int[] spawnTicks = {};
    private long[] spawnOrders = {};
    private long spawns;
    private byte[][][] blobs = {};
    private int[][] blobTicks = {};
    private MirroredArray[][] arrays = {};
    /** By slot, the group of each blob and then of each array. An actor's entry is empty until a property is addressed to a group. */
    private int[][] groups = {};

    private int[] boosted = {};
    private final BitSet hidden = new BitSet();
    private boolean[] changedPages = {};
    private int slotLimit;
    private int tick;
    private int lastChangedTick;

    public Mirror(WorldDescription description) {
        this.description = description;
        actorTypes = description.types().toArray(ActorType[]::new);
        fields = new FieldStore(actorTypes.length);
        foregroundPoses = new PoseStore(Level.FOREGROUND, description.settings(), fields);
        midgroundPoses = new PoseStore(Level.MIDGROUND, description.settings(), fields);
        foregroundFrames = new Frames(Level.FOREGROUND, description.settings(), fields, foregroundPoses);
        midgroundFrames = new Frames(Level.MIDGROUND, description.settings(), fields, midgroundPoses);
    }

    public WorldDescription description() {
        return description;
    }

    public int tick() {
        return tick;
    }

    /** The last tick on which any actor's fields changed. */
    public int lastChangedTick() {
        return lastChangedTick;
    }

    /** One more than the highest slot ever used. */
    public int slotLimit() {
        return slotLimit;
    }

    /** At least {@link #slotLimit}, and changes rarely: the size for arrays indexed by slot. */
    public int capacity() {
        return generations.length;
    }

    /** The generation of the slot's actor, or 0 for an empty slot. */
    public int generation(int slot) {
        return slot < slotLimit ? generations[slot] : 0;
    }

    /** Whether the slot's present actor already existed at {@code earlierTick}. */
    public boolean isHeldSince(int slot, int earlierTick) {
        return generations[slot] != 0 && spawnTicks[slot] <= earlierTick;
    }

    /** Of two actors under one client's authority, the older has the lower number. */
    public long spawnOrder(int slot) {
        return spawnOrders[slot];
    }

    public int typeId(int slot) {
        return types[slot];
    }

    public ActorType type(int slot) {
        return actorTypes[types[slot]];
    }

    /** The slot of the actor that this one rides on, or -1. */
    public int parent(int slot) {
        int field = type(slot).parentField();
        int key = field < 0 ? 0 : fields.current()[rows[slot] + field];
        int parent = Poses.slot(key);
        return key != 0 && generation(parent) != 0 && Poses.names(key, ActorId.of(parent, generations[parent]))
                ? parent
                : -1;
    }

    /** The id of the connection with authority, or 0. */
    public int authority(int slot) {
        return authorities[slot];
    }

    /** The id of the owning connection, or 0. */
    public int owner(int slot) {
        return owners[slot];
    }

    void setOwner(int slot, int connectionId) {
        owners[slot] = connectionId;
    }

    /** Whether only the actor's authority and its owner may be told anything of it. */
    public boolean isHidden(int slot) {
        return hidden.get(slot);
    }

    public boolean isVisibleTo(int connectionId, int slot) {
        return !hidden.get(slot) || authorities[slot] == connectionId || owners[slot] == connectionId;
    }

    /** As {@link #generation}, for what every client is sent. There, a hidden actor's slot is empty. */
    public int publicGeneration(int slot) {
        return hidden.get(slot) ? 0 : generation(slot);
    }

    void setHidden(int slot, boolean isHidden) {
        hidden.set(slot, isHidden);
        changedPages[slot / PageVersion.SLOTS] = true;
    }

    public FieldStore fields() {
        return fields;
    }

    /** The level must be the foreground or the midground. */
    public PoseStore poses(Level level) {
        return level == Level.FOREGROUND ? foregroundPoses : midgroundPoses;
    }

    /** The level must be the foreground or the midground. */
    public Frames frames(Level level) {
        return level == Level.FOREGROUND ? foregroundFrames : midgroundFrames;
    }

    /** A send pass begins at the present tick, so the levels that are due take a frame. */
    public void onPass() {
        foregroundFrames.onPass(tick);
        midgroundFrames.onPass(tick);
    }

    /** Where the actor's row starts in the {@link FieldStore}. */
    public int row(int slot) {
        return rows[slot];
    }

    /** Prefetches an actor's type, and its row in {@code from}. See {@link Prefetch}. */
    public long prefetchRow(int slot, int[] from) {
        return rows[slot] + 8 < from.length ? (long) types[slot] + from[rows[slot]] + from[rows[slot] + 8] : 0;
    }

    /**
     * Prefetches the data for opening channels to some actors. Each loop is short and follows one reference, so that many of its cache
     * misses overlap. See {@link Prefetch}.
     */
    public long prefetchOpenings(IntArrayList slots, boolean hasBlobs) {
        int count = slots.size();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += rows[slots.getInt(i)] + types[slots.getInt(i)];
        }
        for (int i = 0; i < count && hasBlobs; i++) {
            sum += owners[slots.getInt(i)] + blobs[slots.getInt(i)].length;
        }
        for (int i = 0; i < count; i++) {
            sum += prefetchRow(slots.getInt(i), fields.current());
        }
        for (int i = 0; i < count && hasBlobs; i++) {
            for (byte[] value : blobs[slots.getInt(i)]) {
                sum += value.length;
            }
        }
        return sum;
    }

    /** By slot, the last tick on which anything that this level carries changed. */
    public int[] changedTicks(Level level) {
        return changedTicks[Levels.index(level)];
    }

    public byte[][] blobs(int slot) {
        return blobs[slot];
    }

    public int blobChangedTick(int slot, int index) {
        return blobTicks[slot][index];
    }

    public MirroredArray array(int slot, int index) {
        return arrays[slot][index];
    }

    /** About how many bytes of blobs and arrays are sent when a foreground channel opens for the actor. */
    public int blobAndArrayBytes(int slot) {
        return Arrays.stream(blobs[slot]).mapToInt(blob -> blob.length).sum()
                + Arrays.stream(arrays[slot])
                        .mapToInt(array -> array.current().bytes())
                        .sum();
    }

    /** The slots of actors whose type has a minimum level above the background. Do not change the list. */
    public IntArrayList raisedSlots() {
        return raised;
    }

    /** The slots of the boosted actors, which every client holds in its foreground. Do not change the array. */
    public int[] boosted() {
        return boosted;
    }

    /** The group that a blob or an array is addressed to, or 0. The index counts the type's blobs first, and then its arrays. */
    public int group(int slot, int index) {
        return index < groups[slot].length ? groups[slot][index] : 0;
    }

    /** Returns whether the value changed. */
    boolean setBoosted(int[] slots) {
        boolean isChange = !Arrays.equals(boosted, slots);
        boosted = slots;
        return isChange;
    }

    /** Returns whether the value changed. */
    boolean setGroup(int slot, int property, int group) {
        ActorType type = type(slot);
        int index = type.start(property) + (type.storage(property) == Storage.ARRAY ? type.blobs() : 0);
        boolean isChange = group(slot, index) != group;
        groups[slot] = Arrays.copyOf(groups[slot], type.blobs() + type.arrays());
        groups[slot][index] = group;
        return isChange;
    }

    /** Whether the page's actors or their background values have changed since the last call for this page. */
    public boolean takePageChange(int page) {
        boolean changed = changedPages[page];
        changedPages[page] = false;
        return changed;
    }

    void beginTick(int number) {
        tick = number;
    }

    void spawn(int slot, int generation, int typeId, int authority, int[] values) {
        makeRoom(slot);
        ActorType type = actorTypes[typeId];
        generations[slot] = generation;
        types[slot] = typeId;
        authorities[slot] = authority;
        owners[slot] = 0;
        groups[slot] = NO_GROUPS;
        spawnTicks[slot] = tick;
        spawnOrders[slot] = spawns++;
        rows[slot] = fields.allocate(typeId, type.fields());
        blobs[slot] = type.blobs() == 0 ? NO_BLOBS : new byte[type.blobs()][];
        blobTicks[slot] = type.blobs() == 0 ? NO_TICKS : new int[type.blobs()];
        arrays[slot] = type.arrays() == 0 ? NO_ARRAYS : new MirroredArray[type.arrays()];
        Arrays.setAll(arrays[slot], index -> new MirroredArray(type.patches(index)));
        System.arraycopy(values, 0, fields.current(), rows[slot], type.fields());
        onRowChanged(slot, Level.BACKGROUND);
        if (type.minimumLevel() != Level.BACKGROUND) {
            raised.addInt(slot);
        }
    }

    /** Moves an actor by a {@link Step}, and sets its yaw. Its position or its yaw must change. */
    void step(int slot, int byX, int byY, int byZ, int yaw) {
        int[] current = fields.current();
        int at = rows[slot];
        int x = current[at] += byX;
        int y = current[at + 1] += byY;
        int z = current[at + 2] += byZ;
        current[at + ActorType.YAW] = yaw;
        foregroundPoses.set(slot, x, y, z, yaw);
        midgroundPoses.set(slot, x, y, z, yaw);
        markChanged(slot, Level.BACKGROUND);
    }

    /** Sets the fields named by {@code mask}, where bit 0 is {@code firstField}. Each value must differ from the present one. */
    void update(int slot, int firstField, int mask, int[] values) {
        int[] current = fields.current();
        int at = rows[slot] + firstField;
        int next = 0;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            current[at + Integer.numberOfTrailingZeros(rest)] = values[next++];
        }
        onRowChanged(slot, type(slot).levelOf(firstField + Integer.numberOfTrailingZeros(mask)));
    }

    /** Sets the whole row from a snapshot. An identical row does not count as a change. */
    void overwrite(int slot, int[] values) {
        int count = type(slot).fields();
        int firstDifference = Arrays.mismatch(values, 0, count, fields.current(), rows[slot], rows[slot] + count);
        if (firstDifference >= 0) {
            System.arraycopy(values, 0, fields.current(), rows[slot], count);
            onRowChanged(slot, type(slot).levelOf(firstDifference));
        }
    }

    /** Returns whether the value changed. */
    boolean setBlob(int slot, int index, byte[] value) {
        if (Arrays.equals(blobs[slot][index], value)) {
            return false;
        }
        blobs[slot][index] = value;
        blobTicks[slot][index] = tick;
        return true;
    }

    void remove(int slot) {
        fields.free(types[slot], rows[slot]);
        generations[slot] = 0;
        foregroundPoses.remove(slot);
        midgroundPoses.remove(slot);
        blobs[slot] = NO_BLOBS;
        arrays[slot] = NO_ARRAYS;
        if (type(slot).minimumLevel() != Level.BACKGROUND) {
            raised.fastUnorderedRemoveInt(slot);
        }
        hidden.clear(slot);
        groups[slot] = NO_GROUPS;
        changedPages[slot / PageVersion.SLOTS] = true;
    }

    private void onRowChanged(int slot, Level lowest) {
        foregroundPoses.restart(slot, type(slot), rows[slot], tick);
        if (lowest != Level.FOREGROUND) {
            midgroundPoses.restart(slot, type(slot), rows[slot], tick);
        }
        markChanged(slot, lowest);
    }

    private void markChanged(int slot, Level lowest) {
        lastChangedTick = tick;
        for (int level = Levels.index(lowest); level < Levels.COUNT; level++) {
            changedTicks[level][slot] = tick;
        }
        if (lowest == Level.BACKGROUND) {
            changedPages[slot / PageVersion.SLOTS] = true;
        }
    }

    private void makeRoom(int slot) {
        slotLimit = Math.max(slotLimit, slot + 1);
        if (slot >= capacity()) {
            int capacity = slot + slot / 8 + 256;
            foregroundPoses.grow(capacity);
            midgroundPoses.grow(capacity);
            changedPages = Arrays.copyOf(changedPages, capacity / PageVersion.SLOTS + 1);
            generations = Arrays.copyOf(generations, capacity);
            types = Arrays.copyOf(types, capacity);
            authorities = Arrays.copyOf(authorities, capacity);
            owners = Arrays.copyOf(owners, capacity);
            rows = Arrays.copyOf(rows, capacity);
            spawnTicks = Arrays.copyOf(spawnTicks, capacity);
            spawnOrders = Arrays.copyOf(spawnOrders, capacity);
            blobs = Arrays.copyOf(blobs, capacity);
            blobTicks = Arrays.copyOf(blobTicks, capacity);
            arrays = Arrays.copyOf(arrays, capacity);
            groups = Arrays.copyOf(groups, capacity);
            Arrays.setAll(changedTicks, level -> Arrays.copyOf(changedTicks[level], capacity));
        }
    }
}
