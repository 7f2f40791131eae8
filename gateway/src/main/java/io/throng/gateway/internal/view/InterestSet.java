package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.plan.Fidelity;
import io.throng.gateway.internal.ranking.Ranker;
import io.throng.link.internal.batch.Delivery;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.BlockCodec;
import io.throng.protocol.internal.state.Origin;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import org.agrona.collections.IntArrayList;

/**
 * The actors that have a channel at one level for one client. The level has a number of <em>places</em>, which ranking gives to the
 * nearest actors. Some actors get a channel without taking a place: those whose type has this minimum level and, in the foreground,
 * those that are the client's own, pinned or boosted.
 *
 * <p>The midground's places include the foreground's, and an actor in both levels has a channel in each. That costs a few kbit/s, but
 * lets the gateway rank the small foreground often and the large midground seldom.
 */
final class InterestSet {
    private static final int MIDGROUND_RANKING_DIVISOR = 4;
    private static final int GROWTH_STEPS = 24;
    private static final int CHURN_DIVISOR = 4;
    private static final int LARGE_WORLD_ACTORS = 30_000;

    private static final int MAX_SPAWNS_CHECKED = 256;
    /** A mark in addition to the {@link Ranker}'s: the actor should have a channel. */
    private static final int WANTED = 4;

    final ChannelTable channels;

    private final IntToLongFunction openedInTick;
    private final IntToLongFunction destroyedInTick;
    private final Scene scene;
    private final Level level;
    private final int fullPlaces;
    private final int passesBetweenRankings;
    private final int connectionId;
    private int wantedPlaces;
    private int places;
    private int nextRankingPass;
    private double radius;
    private boolean isFull;

    /** How many more spawned actors may get a channel before the level must be ranked again. */
    private int sparePlaces;

    private long bulkBytesLeft;

    /** The connection's id also sets its phase, so that different clients are ranked on different passes. */
    InterestSet(Scene scene, Level level, int connectionId) {
        this.scene = scene;
        this.level = level;
        this.connectionId = connectionId;
        channels = new ChannelTable();
        openedInTick = channels::openedInTick;
        destroyedInTick = block -> channels.flagged(block, scene.tickEvents.flags(), TickEvents.DESTROYED);
        ReplicationSettings settings = scene.mirror.description().settings();
        boolean isForeground = level == Level.FOREGROUND;
        int own = settings.of(level).actors();
        places = isForeground || own == 0 ? own : own + settings.foreground().actors();
        fullPlaces = places;
        wantedPlaces = places;
        channels.expect(Math.min(places, scene.mirror.slotLimit()));
        passesBetweenRankings =
                Math.max(1, settings.tickHz() * (isForeground ? 1 : MIDGROUND_RANKING_DIVISOR) / settings.rankHz());
    }

    /** Whether this pass should rank. The interval is counted in send passes, so a late gateway does not rank more in each pass. */
    boolean isDue() {
        return scene.shared.isBeingSent && scene.encoders.passes() >= nextRankingPass;
    }

    int nextRankingPass() {
        return nextRankingPass;
    }

    /** Reads what a ranking needs, if one is due. See {@link Prefetch}. */
    long prefetch() {
        return isDue() ? channels.prefetch() + channels.prefetchOpenedTicks() : 0;
    }

    /** About how far the furthest actor with a place is, in stored units. */
    double radius() {
        return radius;
    }

    boolean isShrunk() {
        return places < fullPlaces;
    }

    /** @param metresPerUnit converts the radius, and includes the weight of the type that is asked about */
    Delivery.Places places(double metresPerUnit) {
        return new Delivery.Places(places, fullPlaces, isFull ? radius * metresPerUnit : null);
    }

    /**
     * Limits the bytes of blobs and arrays that this tick's openings may queue. Bulky actors beyond the limit wait for a later
     * ranking.
     */
    void allowBulk(long bytes) {
        bulkBytesLeft = bytes;
    }

    /**
     * Shrinks the level to a fraction of its places on the next pass, or restores it. Without room to spare, the level regains only a
     * few places at each ranking.
     */
    void setSmall(boolean isSmall, boolean hasRoomToSpare) {
        wantedPlaces = isSmall ? fullPlaces / Fidelity.SHRINK_DIVISOR : fullPlaces;
        if (wantedPlaces < places || (wantedPlaces > places && hasRoomToSpare)) {
            places = wantedPlaces;
            nextRankingPass = 0;
        }
    }

    /** Opens and closes channels to match the actors nearest to {@code viewpoint}. Those in {@code own} take no place. */
    void rank(int[] viewpoint, IntArrayList own) {
        Mirror mirror = scene.mirror;
        int pass = scene.encoders.passes();
        nextRankingPass =
                pass + passesBetweenRankings - (int) ((pass + (long) connectionId * spacing()) % passesBetweenRankings);
        places = Math.min(wantedPlaces, places + 1 + fullPlaces / GROWTH_STEPS);
        byte[] marks = scene.marks();
        markHolders(marks);
        byte ownMark = (byte) (level == Level.FOREGROUND ? Ranker.EXEMPT | WANTED : Ranker.EXEMPT);
        for (int i = 0; i < own.size(); i++) {
            marks[own.getInt(i)] |= ownMark;
        }
        Ranker ranker = scene.rankers.apply(level);
        int count = ranker.rank(viewpoint, places, radius, marks, own.size());
        radius = ranker.radius();
        isFull = count == places;
        sparePlaces = 1 + places / 4;
        int[] chosen = ranker.chosen();
        for (int i = 0; i < count; i++) {
            marks[chosen[i]] |= WANTED;
        }
        IntArrayList raised = mirror.raisedSlots();
        for (int i = 0; i < raised.size(); i++) {
            int slot = raised.getInt(i);
            if (mirror.type(slot).minimumLevel() == level) {
                marks[slot] |= WANTED;
            }
        }
        // Closing first lets the actors that enter reuse those channels, which keeps the blocks few and full.
        int replaced = closeUnwanted(marks);
        for (int i = 0; i < own.size(); i++) {
            openIfWanted(own.getInt(i), marks, false);
        }
        for (int i = 0; i < raised.size(); i++) {
            openIfWanted(raised.getInt(i), marks, false);
        }
        for (int i = 0; i < count; i++) {
            openIfWanted(chosen[i], marks, true);
        }
        // When this much of the midground changes at each ranking, it is soon stale anyway, and frequent rankings only
        // cost openings.
        if (level == Level.MIDGROUND && replaced > places / CHURN_DIVISOR) {
            nextRankingPass += passesBetweenRankings;
        }
    }

    /**
     * Between rankings, gives a channel to each spawned actor within the last ranking's radius, so that the actor begins play at its
     * proper level. Returns false if the caller must rank instead: the level has empty places, or there are too many spawns.
     */
    boolean openSpawned(int[] viewpoint) {
        Mirror mirror = scene.mirror;
        IntArrayList rankedSpawns = scene.crowd.rankedSpawns();
        if (!rankedSpawns.isEmpty() && (!isFull || rankedSpawns.size() > MAX_SPAWNS_CHECKED)) {
            return false;
        }

        for (int i = 0; i < rankedSpawns.size() && places > 0; i++) {
            int slot = rankedSpawns.getInt(i);
            scene.crowd.locate(slot, true, scene.row);
            double squared = 0;
            for (int axis = 0; axis < 3; axis++) {
                double apart = (double) scene.row[axis] - viewpoint[axis];
                squared += apart * apart;
            }
            ActorType type = mirror.type(slot);
            double reach = radius * scene.crowd.weight(mirror.typeId(slot));
            if (squared <= reach * reach
                    && type.minimumLevel() != level
                    && type.ranking().maximumLevel().includes(level)) {
                if (sparePlaces-- == 0) {
                    return false;
                }
                open(slot, true);
            }
        }
        IntArrayList raised = scene.tickEvents.raisedSpawns();
        for (int i = 0; i < raised.size(); i++) {
            if (mirror.type(raised.getInt(i)).minimumLevel() == level) {
                channels.open(raised.getInt(i), mirror.tick());
            }
        }
        return true;
    }

    /** The slots whose channels this tick opens. The list is the scene's scratch space. */
    IntArrayList opened() {
        return slotsOf(openedInTick);
    }

    /**
     * The number of passes between two clients' phases. Each pass with a ranking must fetch or build the spatial index, so rankings
     * are gathered on every other pass. In a large world the index costs more than the rankings, so they are gathered on two passes in
     * each of the foreground's ranking periods.
     */
    private int spacing() {
        ReplicationSettings settings = scene.mirror.description().settings();
        return scene.mirror.slotLimit() < LARGE_WORLD_ACTORS
                ? 2
                : Math.max(2, settings.tickHz() / settings.rankHz() / 2);
    }

    void closeDestroyed() {
        for (int block = 0; block < channels.blocks(); block++) {
            channels.close(block, destroyedInTick.applyAsLong(block));
        }
    }

    /** Closes the channels of the actors that are hidden from the client, and gives {@code closing} their slots. */
    void closeHidden(IntConsumer closing) {
        for (int block = 0; block < channels.blocks(); block++) {
            for (long rest = channels.open(block); rest != 0; rest &= rest - 1) {
                int slot = channels.firstSlot(block, rest);
                if (!scene.mirror.isVisibleTo(connectionId, slot)) {
                    closing.accept(slot);
                    channels.close(block, Long.lowestOneBit(rest));
                }
            }
        }
    }

    /** For the midground: writes the strings of the channels that this tick opens or whose strings are due, or of {@code all}. */
    void writeStrings(boolean all, ByteSink stream) {
        boolean hasDue = scene.tickEvents.has(TickEvents.STRINGS_DUE);
        if (scene.hasMidgroundStrings && (all || hasDue || channels.changedInTick())) {
            IntArrayList slots = slotsOf(block -> all
                    ? channels.open(block) | channels.openedInTick(block)
                    : channels.openedInTick(block)
                            | (hasDue ? channels.flagged(block, scene.tickEvents.flags(), TickEvents.STRINGS_DUE) : 0));
            scene.spawns.writeStrings(level, slots, stream);
        }
    }

    /** Writes this tick's openings, with positions relative to the viewpoint. */
    void writeOpens(int[] viewpoint, ByteSink stream) {
        if (channels.changedInTick()) {
            writeOpenings(openedInTick, viewpoint, stream);
        }
    }

    /**
     * Repeats the opening of each channel whose actor this tick destroys, or of {@code all} open channels. The table does not change.
     */
    void writeReopens(boolean all, int[] viewpoint, ByteSink stream) {
        if (all || channels.hasFlagged(scene.tickEvents.flags())) {
            writeOpenings(all ? channels::open : destroyedInTick, viewpoint, stream);
        }
    }

    private IntArrayList slotsOf(IntToLongFunction chosen) {
        IntArrayList slots = scene.slots;
        slots.clear();
        for (int block = 0; block < channels.blocks(); block++) {
            for (long rest = chosen.applyAsLong(block); rest != 0; rest &= rest - 1) {
                slots.addInt(channels.firstSlot(block, rest));
            }
        }
        return slots;
    }

    /** @param chosen maps a block to the mask of its channels to write */
    private void writeOpenings(IntToLongFunction chosen, int[] viewpoint, ByteSink stream) {
        Mirror mirror = scene.mirror;
        int shift = mirror.description().settings().positionShift(level);
        Origin origin = scene.origin.set(
                viewpoint[0] >> shift,
                viewpoint[1] >> shift,
                viewpoint[2] >> shift,
                Math.min(24, Shape.bitsFor((int) radius >> shift)));
        ActorCodec[] codecs = scene.codecs.of(level);

        Prefetch.keep(mirror.prefetchOpenings(slotsOf(chosen), level == Level.FOREGROUND));
        scene.writer.beginOpens(stream, level, origin, mirror.slotLimit());
        for (int index = 0; index < channels.blocks(); index++) {
            for (long rest = chosen.applyAsLong(index); rest != 0; rest &= rest - 1) {
                int channel = Long.numberOfTrailingZeros(rest);
                int slot = channels.firstSlot(index, rest);
                ActorCodec codec = codecs[mirror.typeId(slot)];
                codec.quantise(mirror.fields().current(), mirror.row(slot), scene.row, 0);
                scene.writer.open(index * BlockCodec.CHANNELS + channel, slot, codec, scene.row);
            }
        }
        scene.writer.end();
    }

    void writeCloses(ByteSink stream) {
        if (!channels.changedInTick()) {
            return;
        }

        scene.writer.beginCloses(stream, level);
        for (int index = 0; index < channels.blocks(); index++) {
            for (long rest = channels.closedInTick(index); rest != 0; rest &= rest - 1) {
                scene.writer.close(index * BlockCodec.CHANNELS + Long.numberOfTrailingZeros(rest));
            }
        }
        scene.writer.end();
    }

    /** Also clears the slot's mark. */
    private void openIfWanted(int slot, byte[] marks, boolean mayWait) {
        if ((marks[slot] & WANTED) != 0) {
            open(slot, mayWait);
        }
        marks[slot] = 0;
    }

    private void open(int slot, boolean mayWait) {
        if (!scene.mirror.isVisibleTo(connectionId, slot)) {
            return;
        }
        if (level == Level.FOREGROUND && scene.mirror.type(slot).isBulky()) {
            if (mayWait && bulkBytesLeft <= 0) {
                return;
            }
            bulkBytesLeft -= scene.mirror.blobAndArrayBytes(slot);
        }
        channels.open(slot, scene.mirror.tick());
    }

    private void markHolders(byte[] marks) {
        for (int block = 0; block < channels.blocks(); block++) {
            for (long rest = channels.open(block); rest != 0; rest &= rest - 1) {
                marks[channels.firstSlot(block, rest)] = Ranker.HOLDER;
            }
        }
    }

    /** Closes the channels that are not marked as wanted, and returns how many. Clears the mark of every actor that had a channel. */
    private int closeUnwanted(byte[] marks) {
        int closed = 0;
        for (int block = 0; block < channels.blocks(); block++) {
            long unwanted = 0;
            for (long rest = channels.open(block); rest != 0; rest &= rest - 1) {
                int slot = channels.firstSlot(block, rest);
                unwanted |= Long.lowestOneBit(rest) & ((marks[slot] & WANTED) - 1) >> 31;
                marks[slot] = 0;
            }
            channels.close(block, unwanted);
            closed += Long.bitCount(unwanted);
        }
        return closed;
    }
}
