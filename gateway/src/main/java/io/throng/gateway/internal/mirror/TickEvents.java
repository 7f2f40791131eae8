package io.throng.gateway.internal.mirror;

import static java.util.Objects.requireNonNull;

import io.throng.link.internal.batch.Call;
import io.throng.link.internal.batch.DownlinkReader;
import io.throng.model.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntArrayList;

/** Applies one tick to the mirror, and keeps its events until every client has been given them. */
public final class TickEvents implements DownlinkReader.WorldListener {
    // The flags that a tick can set on a slot.
    public static final int DESTROYED = 1;

    public static final int BLOB_CHANGED = 2;
    public static final int MULTICAST = 4;
    public static final int MIDGROUND_CALL = 8;
    public static final int READDRESSED = 16;
    public static final int NEWLY_HIDDEN = 32;
    public static final int STRINGS_DUE = 64;

    private final Mirror mirror;
    private final IntArrayList spawned = new IntArrayList();
    private final IntArrayList raisedSpawns = new IntArrayList();
    private final IntArrayList destroyed = new IntArrayList();
    private final IntArrayList flagged = new IntArrayList();
    private final Int2ObjectHashMap<List<Call>> multicasts = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<List<Call>> groupCalls = new Int2ObjectHashMap<>();
    private final Int2ObjectHashMap<List<byte[]>> midgroundCalls = new Int2ObjectHashMap<>();
    private final IntArrayList newlyHidden = new IntArrayList();
    private final IntArrayList stringsDue = new IntArrayList();
    private final StringQueue strings;
    private final List<Call> radiusCalls = new ArrayList<>();
    private final List<Call> broadcasts = new ArrayList<>();
    private final List<Role> roles = new ArrayList<>();
    private final IntConsumer onStringsDue = this::onStringsDue;
    private byte[] flags = {};
    private int allFlags;
    private boolean hasNewBoosts;

    public TickEvents(Mirror mirror) {
        this.mirror = mirror;
        strings = new StringQueue(mirror);
    }

    /** A connection has gained authority over the actor in a slot, or gained or lost its ownership. */
    public record Role(int connectionId, int slot) {}

    public List<Role> roles() {
        return roles;
    }

    /** The multicasts for every client. */
    public List<Call> broadcasts() {
        return broadcasts;
    }

    public List<Call> radiusCalls() {
        return radiusCalls;
    }

    /** The slots of the actors that everyone saw until this tick hid them. */
    public IntArrayList newlyHidden() {
        return newlyHidden;
    }

    /** Whether a change to one of the actor's midground or background strings waits for its turn. */
    public boolean isStringQueued(int slot) {
        return strings.contains(slot);
    }

    /** The slots whose midground and background strings are sent again on this tick. */
    public IntArrayList stringsDue() {
        return stringsDue;
    }

    /** The slots of the actors that everyone sees from this tick on: those that it spawns unhidden, and those that it shows again. */
    public IntArrayList spawned() {
        return spawned;
    }

    /** The spawned slots whose type has a minimum level above the background. */
    public IntArrayList raisedSpawns() {
        return raisedSpawns;
    }

    public IntArrayList destroyed() {
        return destroyed;
    }

    /** Whether any slot has this flag. */
    public boolean has(int flag) {
        return (allFlags & flag) != 0;
    }

    /** The flags by slot. The array's length is a power of two, and its last entry belongs to no slot, so it is always 0. */
    public byte[] flags() {
        return flags;
    }

    /** The foreground multicasts of a slot that has the {@link #MULTICAST} flag. */
    public List<Call> multicasts(int slot) {
        return requireNonNull(multicasts.get(slot));
    }

    /** The midground multicasts of a slot that has the {@link #MIDGROUND_CALL} flag. */
    public List<byte[]> midgroundCalls(int slot) {
        return requireNonNull(midgroundCalls.get(slot));
    }

    public boolean hasGroupCalls() {
        return !groupCalls.isEmpty();
    }

    public List<Call> groupCalls(int group) {
        return groupCalls.getOrDefault(group, List.of());
    }

    /** Whether this tick may have events for every client, whichever actors are in the client's foreground. */
    public boolean concernsEveryone() {
        return has(DESTROYED | MIDGROUND_CALL | NEWLY_HIDDEN | STRINGS_DUE)
                || hasNewBoosts
                || hasGroupCalls()
                || !(spawned.isEmpty() && broadcasts.isEmpty() && radiusCalls.isEmpty());
    }

    /** Whether any slot has any flag. */
    public boolean hasFlags() {
        return allFlags != 0;
    }

    public boolean hasNewBoosts() {
        return hasNewBoosts;
    }

    @Override
    public void onBoosted(int[] slots) {
        hasNewBoosts |= mirror.setBoosted(slots);
    }

    @Override
    public void onAddressed(int slot, int property, int group) {
        if (mirror.setGroup(slot, property, group)) {
            flag(slot, READDRESSED);
        }
    }

    @Override
    public void onTick(int tick) {
        mirror.beginTick(tick);
    }

    /** A snapshot spawns everything, so an actor that is already here is only brought up to date. */
    @Override
    public void onSpawn(int slot, int generation, int type, int authority, int[] fields) {
        if (mirror.generation(slot) == generation) {
            mirror.overwrite(slot, fields);
            return;
        }
        if (mirror.generation(slot) != 0) {
            throw new IllegalStateException("the engine spawned into slot " + slot + ", which is occupied");
        }
        mirror.spawn(slot, generation, type, authority, fields);
        noteRole(authority, slot);
        appear(slot);
    }

    @Override
    public void onHidden(int slot, boolean isHidden) {
        if (mirror.isHidden(slot) == isHidden) {
            return;
        }
        mirror.setHidden(slot, isHidden);
        if (!isHidden) {
            appear(slot);
            // Its owner keeps its midground channel, and so would miss the strings that changed meanwhile.
            flag(slot, STRINGS_DUE);
        } else if (popIfLast(spawned, slot)) {
            popIfLast(raisedSpawns, slot);
        } else {
            newlyHidden.addInt(slot);
            flag(slot, NEWLY_HIDDEN);
        }
    }

    @Override
    public void onUpdate(int slot, int firstField, int mask, int[] values) {
        mirror.update(slot, firstField, mask, values);
    }

    @Override
    public void onStep(int slot, int byX, int byY, int byZ, int yaw) {
        mirror.step(slot, byX, byY, byZ, yaw);
    }

    @Override
    public void onBlob(int slot, int index, byte[] value) {
        boolean isFirst = mirror.blobs(slot)[index] == null;
        if (mirror.setBlob(slot, index, value)) {
            if (!isFirst && mirror.type(slot).blob(index).isCrowdString()) {
                strings.add(slot);
            }
            flag(slot, BLOB_CHANGED);
        }
    }

    @Override
    public void onArray(int slot, int index, byte[] patch) {
        if (mirror.array(slot, index).apply(patch)) {
            flag(slot, BLOB_CHANGED);
        }
    }

    @Override
    public void onMulticast(Call call) {
        switch (call.audience()) {
            case EVERYONE -> broadcasts.add(call);
            case RADIUS -> radiusCalls.add(call);
            case GROUP ->
                groupCalls
                        .computeIfAbsent(call.target(), unused -> new ArrayList<>())
                        .add(call);
            case FOREGROUND -> {
                multicasts
                        .computeIfAbsent(call.target(), unused -> new ArrayList<>())
                        .add(call);
                flag(call.target(), MULTICAST);
            }
            case MIDGROUND -> {
                midgroundCalls
                        .computeIfAbsent(call.target(), unused -> new ArrayList<>(1))
                        .add(call.payload());
                flag(call.target(), MIDGROUND_CALL);
            }
            default -> throw new IllegalStateException("the engine sent a multicast to " + call.audience());
        }
    }

    @Override
    public void onOwner(int slot, int connectionId) {
        if (mirror.owner(slot) != connectionId) {
            noteRole(mirror.owner(slot), slot);
            noteRole(connectionId, slot);
            mirror.setOwner(slot, connectionId);
        }
    }

    @Override
    public void onDestroy(int slot) {
        destroyed.addInt(slot);
        flag(slot, DESTROYED);
        if (strings.remove(slot)) {
            onStringsDue(slot);
        }
    }

    /** The whole tick has been applied. */
    public void onTickEnd() {
        strings.takeDue(onStringsDue);

        fitFlags();
    }

    /** Call it once every client has been given the events. It removes the destroyed actors from the mirror, and clears the events. */
    public void finish() {
        for (int i = 0; i < destroyed.size(); i++) {
            mirror.remove(destroyed.getInt(i));
        }
        // A snapshot removes missing actors before it lists the boosted ones, so the old list must not keep their
        // slots.
        if (!destroyed.isEmpty() && mirror.boosted().length > 0) {
            mirror.setBoosted(Arrays.stream(mirror.boosted())
                    .filter(slot -> mirror.generation(slot) != 0)
                    .toArray());
        }
        for (int i = 0; i < flagged.size(); i++) {
            flags[flagged.getInt(i)] = 0;
        }
        spawned.clear();
        raisedSpawns.clear();
        destroyed.clear();
        flagged.clear();
        multicasts.clear();
        broadcasts.clear();
        radiusCalls.clear();
        newlyHidden.clear();
        stringsDue.clear();
        groupCalls.clear();
        midgroundCalls.clear();
        hasNewBoosts = false;
        roles.clear();
        allFlags = 0;
    }

    private void appear(int slot) {
        spawned.addInt(slot);
        if (mirror.type(slot).minimumLevel() != Level.BACKGROUND) {
            raisedSpawns.addInt(slot);
        }
    }

    private static boolean popIfLast(IntArrayList slots, int slot) {
        boolean isLast = !slots.isEmpty() && slots.getInt(slots.size() - 1) == slot;
        if (isLast) {
            slots.popInt();
        }
        return isLast;
    }

    /** A hidden actor's strings are sent when it is shown. */
    private void onStringsDue(int slot) {
        if (!mirror.isHidden(slot)) {
            stringsDue.addInt(slot);
            flag(slot, STRINGS_DUE);
        }
    }

    private void noteRole(int connectionId, int slot) {
        if (connectionId != 0) {
            roles.add(new Role(connectionId, slot));
        }
    }

    private void flag(int slot, int flag) {
        fitFlags();
        if (flags[slot] == 0) {
            flagged.addInt(slot);
        }
        flags[slot] |= (byte) flag;
        allFlags |= flag;
    }

    private void fitFlags() {
        if (flags.length <= mirror.capacity()) {
            flags = Arrays.copyOf(flags, 2 * Integer.highestOneBit(mirror.capacity() | 1));
        }
    }
}
