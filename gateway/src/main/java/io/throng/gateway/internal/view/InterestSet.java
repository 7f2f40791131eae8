package io.throng.gateway.internal.view;

import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.memory.Prefetch;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.TickEvents;
import io.throng.gateway.internal.plan.Fidelity;
import io.throng.gateway.internal.ranking.Ranker;
import io.throng.model.Level;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.values.Shape;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.BlockCodec;
import io.throng.protocol.internal.state.Origin;
import java.util.function.IntToLongFunction;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;

/**
 * The actors that have a channel at one level for one client: the nearest so many, and those that take no place.
 *
 * <p>The midground's places include the foreground's, and an actor in both has a channel in each. That costs a few
 * kbit/s, and in return the two are ranked apart: the small foreground often, the large midground seldom.
 */
final class InterestSet {
    private static final int MIDGROUND_RANKING_DIVISOR = 4;
    private static final int GROWTH_STEPS = 24;
    private static final int CRUSH_DIVISOR = 4;
    private static final int LARGE_WORLD_ACTORS = 30_000;

    private static final int MAX_NEWCOMERS_CHECKED = 256;
    /** A mark beside the ranker's: the actor is to have a channel. */
    private static final int WANTED = 4;

    final ChannelTable channels;

    private final IntToLongFunction openedInTick;
    private final IntToLongFunction destroyedInTick;
    private final Scene scene;
    private final Level level;
    private final int fullPlaces;
    private final int passesBetweenRankings;
    private final int phase;
    private int wantedPlaces;
    private int places;
    private int nextRankingPass;
    private double radius;
    private boolean isFull;

    /** How many more newcomers may have a channel, beyond the places, before the next ranking. */
    private int sparePlaces;

    private long bulkBytesLeft;

    /** Clients with different phases are ranked on different passes. */
    InterestSet(Scene scene, Level level, int phase) {
        this.scene = scene;
        this.level = level;
        this.phase = phase;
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

    /** Rankings are counted in send passes, so a late pass has no more of them than any other. */
    boolean isDue() {
        return scene.isBeingSent && scene.encoders.passes() >= nextRankingPass;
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

    /** Actors with large values are opened only while their bytes fit in this. The rest wait for a later ranking. */
    void allowBulk(long bytes) {
        bulkBytesLeft = bytes;
    }

    /**
     * Gives up most of its places, which the next pass does, or takes them back. Without room to spare it takes back only a few at each
     * ranking.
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
                pass + passesBetweenRankings - (int) ((pass + (long) phase * spacing()) % passesBetweenRankings);
        places = Math.min(wantedPlaces, places + 1 + fullPlaces / GROWTH_STEPS);
        byte[] marks = scene.marks();
        markHolders(marks);
        byte ownMark = (byte) (level == Level.FOREGROUND ? Ranker.EXEMPT | WANTED : Ranker.EXEMPT);
        for (int i = 0; i < own.size(); i++) {
            marks[own.getInt(i)] |= ownMark;
        }
        Ranker ranker = scene.crowd.ranker();
        int count = ranker.rank(viewpoint, places, radius, marks, own.size());
        radius = ranker.radius();
        isFull = count == places;
        sparePlaces = 1 + places / 4;
        int[] chosen = ranker.chosen();
        for (int i = 0; i < count; i++) {
            marks[chosen[i]] |= WANTED;
        }
        for (IntHashSet.IntIterator raised = mirror.raisedSlots().iterator(); raised.hasNext(); ) {
            int slot = raised.nextValue();
            if (mirror.type(slot).minimumLevel() == level) {
                marks[slot] |= WANTED;
            }
        }
        // The newcomers take over the channels of those that leave, which keeps the blocks few and full.
        int replaced = closeUnwanted(marks);
        for (int i = 0; i < own.size(); i++) {
            openIfWanted(own.getInt(i), marks, false);
        }
        for (IntHashSet.IntIterator raised = mirror.raisedSlots().iterator(); raised.hasNext(); ) {
            openIfWanted(raised.nextValue(), marks, false);
        }
        for (int i = 0; i < count; i++) {
            openIfWanted(chosen[i], marks, true);
        }
        // In a crush a midground is out of date almost at once, and choosing it often would only cost openings.
        if (level == Level.MIDGROUND && replaced > places / CRUSH_DIVISOR) {
            nextRankingPass += passesBetweenRankings;
        }
    }

    /**
     * Between rankings, gives a channel to each new actor that is as near as those with a place, so that it begins play
     * at its proper level. Returns false if that takes a ranking after all.
     */
    boolean openNewcomers(int[] viewpoint) {
        Mirror mirror = scene.mirror;
        IntArrayList newcomers = scene.crowd.newcomers();
        if (!newcomers.isEmpty() && (!isFull || newcomers.size() > MAX_NEWCOMERS_CHECKED)) {
            return false;
        }

        for (int i = 0; i < newcomers.size() && places > 0; i++) {
            int slot = newcomers.getInt(i);
            scene.crowd.locate(slot, scene.row);
            double squared = 0;
            for (int axis = 0; axis < 3; axis++) {
                double apart = (double) scene.row[axis] - viewpoint[axis];
                squared += apart * apart;
            }
            if (squared <= radius * radius && mirror.type(slot).minimumLevel() != level) {
                if (sparePlaces-- == 0) {
                    return false;
                }
                open(slot, true);
            }
        }
        openRaisedSpawns();
        return true;
    }

    /** The slots whose channels this step opens. The list is the scene's scratch space. */
    IntArrayList opened() {
        return slotsOf(openedInTick);
    }

    /**
     * The spatial index has to be fetched or built for each pass in which anyone is ranked, so clients keep to every other pass. In a large world the
     * index costs more than the rankings, and they keep to two passes in each of the foreground's periods.
     */
    private int spacing() {
        ReplicationSettings settings = scene.mirror.description().settings();
        return scene.mirror.slotLimit() < LARGE_WORLD_ACTORS
                ? 2
                : Math.max(2, settings.tickHz() / settings.rankHz() / 2);
    }

    private void openRaisedSpawns() {
        IntArrayList raised = scene.tickEvents.raisedSpawns();
        for (int i = 0; i < raised.size(); i++) {
            if (scene.mirror.type(raised.getInt(i)).minimumLevel() == level) {
                channels.open(raised.getInt(i), scene.mirror.tick());
            }
        }
    }

    void closeDestroyed() {
        for (int block = 0; block < channels.blocks(); block++) {
            channels.close(block, destroyedInTick.applyAsLong(block));
        }
    }

    /** Writes the step's openings, with positions relative to the viewpoint. */
    void writeOpens(int[] viewpoint, ByteSink stream) {
        if (channels.changedInTick()) {
            writeOpenings(openedInTick, viewpoint, stream);
        }
    }

    /** Writes an opening for each channel whose actor this step destroys, or for {@code all} that are open. The table stays as it is. */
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

    /** @param chosen gives some of a block's channels */
    private void writeOpenings(IntToLongFunction chosen, int[] viewpoint, ByteSink stream) {
        Mirror mirror = scene.mirror;
        int shift = mirror.description().settings().positionShift(level);
        var origin = new Origin(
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

    /** Clears the mark too. */
    private void openIfWanted(int slot, byte[] marks, boolean mayWait) {
        if ((marks[slot] & WANTED) != 0) {
            open(slot, mayWait);
        }
        marks[slot] = 0;
    }

    private void open(int slot, boolean mayWait) {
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

    /** Clears the marks of all that had a channel, and returns how many it closed. */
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
