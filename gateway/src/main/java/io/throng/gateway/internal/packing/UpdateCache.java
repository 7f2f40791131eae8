package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.learning.Learner;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.gateway.internal.mirror.PoseStore;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.GroupCodec;
import io.throng.protocol.internal.state.PoseCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * This tick's encoded updates of promoted actors at one level. Each is encoded once for each pair of baselines, and
 * every client with that pair copies the bits. Most pairs are shared, since most clients are a round trip behind.
 */
final class UpdateCache {
    private static final int MAX_TABLES = 32;
    private static final int ROWS_TAUGHT_PER_TABLE = 256;
    /** Encoding actors in slot order is about this many times cheaper than in the order that clients ask for them. */
    private static final int SWEEP_ADVANTAGE = 5;
    /** The count in an entry that is too long for a code, and says where its bits are instead. */
    private static final int SPILLED = BitWriter.COUNT_MASK;

    /** The updates against baselines of two given ages, in one codebook. It lasts from tick to tick, as does its popularity. */
    private static final class Table {
        int newerAge;
        int olderAge;

        @Nullable
        CodeTable codes;

        int tick = -1;
        int lookups;
        int misses;
        boolean isSwept;
        /** By slot: a code for {@link BitWriter#writeCodes}, a spilled entry, or 0 if not yet encoded. */
        long[] entries = {};
    }

    private final Mirror mirror;
    private final Level level;
    private final ActorCodec[] codecs;
    private final PoseStore poses;
    private final PoseCodec[] poseCodecs;
    private final Learner learner;
    private final List<Table> tables = new ArrayList<>();
    private final long[] gathered = new long[GroupCodec.CHANNELS];
    private final int[] rows = new int[3 * ActorType.MAX_LANES];
    private final BitWriter update = new BitWriter();
    private final BitWriter spill = new BitWriter();
    private int spillTick;
    private int nextTaught;

    // The selected pair.
    private Table table = new Table();
    private int[] newer = {};
    private int[] older = {};
    private long[] newerPoses = {};
    private long[] olderPoses = {};
    private int steadyBound;
    private int ratio;

    UpdateCache(Mirror mirror, Level level, ActorCodec[] codecs, Learner learner) {
        this.learner = learner;
        this.mirror = mirror;
        this.level = level;
        this.codecs = codecs;
        poseCodecs = Arrays.stream(codecs)
                .map(codec -> mirror.poses(level).codecFor(codec.type()))
                .toArray(PoseCodec[]::new);
        poses = mirror.poses(level);
    }

    /** Chooses the baselines for {@link #append}. The mirror must remember both ticks. */
    void select(int newerTick, int olderTick, @Nullable CodeTable codes) {
        int tick = mirror.tick();
        if (table.tick == tick
                && table.newerAge == tick - newerTick
                && table.olderAge == tick - olderTick
                && Objects.equals(table.codes, codes)
                && table.isSwept) {
            return;
        }
        table = find(tick - newerTick, tick - olderTick, codes);
        newer = mirror.lanes().at(newerTick);
        older = mirror.lanes().at(olderTick);
        newerPoses = poses.at(newerTick);
        olderPoses = poses.at(olderTick);
        steadyBound = PoseStore.steadyBound(olderTick, tick);
        ratio = ActorCodec.ratio(tick, newerTick, olderTick);
        int worthSweeping = mirror.slotLimit() / SWEEP_ADVANTAGE;
        if (table.tick != tick) {
            boolean isPopular = table.lookups > worthSweeping && table.tick >= tick - 1;
            begin(tick);
            teach(olderTick);
            if (isPopular) {
                sweep();
            } else {
                Arrays.fill(table.entries, 0, mirror.slotLimit(), 0);
            }
        } else if (!table.isSwept && table.misses > worthSweeping / 2) {
            sweep();
        }
    }

    /**
     * Appends the update of each active channel. This is the gateway's innermost loop.
     *
     * @param inBoth the channels that the selected pair holds. Each other is coded against one tick.
     * @param inNewer those for which that is {@code newerTick} rather than their opening
     */
    void append(BitWriter out, ChannelGroup group, long inBoth, long inNewer, int newerTick) {
        long[] entries = table.entries;
        int[] slots = group.slots;
        int count = 0;
        int unusual = inBoth == group.active ? 0 : -1;
        // Nothing but reads and no branch, so that the cache misses overlap.
        for (long rest = inBoth == 0 ? 0 : group.active; rest != 0; rest &= rest - 1) {
            long entry = entries[slots[Long.numberOfTrailingZeros(rest)]];
            gathered[count++] = entry;
            int bits = (int) entry & BitWriter.COUNT_MASK;
            unusual |= (bits - 1) | (BitWriter.MAX_WRITE_BITS - bits);
        }
        table.lookups += count;
        if (unusual >= 0) {
            out.writeCodes(gathered, 0, count);
            return;
        }
        long prefetched = 0;
        count = 0;
        for (long rest = group.active; rest != 0; rest &= rest - 1, count++) {
            int channel = Long.numberOfTrailingZeros(rest);
            if ((inBoth >>> channel & 1) == 0) {
                prefetched += prefetch(
                        slots[channel],
                        poses.at((inNewer >>> channel & 1) != 0 ? newerTick : group.openedTicks[channel]));
            } else if (gathered[count] == 0) {
                prefetched += prefetch(slots[channel], newerPoses) + olderPoses[slots[channel]];
            }
        }
        Prefetch.keep(prefetched);
        int written = 0;
        count = 0;
        for (long rest = group.active; rest != 0; rest &= rest - 1, count++) {
            int channel = Long.numberOfTrailingZeros(rest);
            if ((inBoth >>> channel & 1) == 0) {
                gathered[count] = encodeUnpredicted(
                        slots[channel], (inNewer >>> channel & 1) != 0 ? newerTick : group.openedTicks[channel]);
            } else if (gathered[count] == 0) {
                gathered[count] = encode(slots[channel]);
                entries[slots[channel]] = gathered[count];
                table.misses++;
            }
            if ((gathered[count] & BitWriter.COUNT_MASK) == SPILLED) {
                out.writeCodes(gathered, written, count);
                out.writeBits(
                        spill.array(), (int) (gathered[count] >>> 32), (int) gathered[count] >>> BitWriter.COUNT_BITS);
                written = count + 1;
            }
        }
        out.writeCodes(gathered, written, count);
    }

    int[] changedTicks() {
        return mirror.changedTicks(level);
    }

    private long prefetch(int slot, long[] baseline) {
        return slot < baseline.length
                ? baseline[slot] + poses.current()[slot] + poses.steadySince()[slot] + mirror.typeId(slot)
                : 0;
    }

    /** When the tables run out, the one that has been least use makes way. */
    private Table find(int newerAge, int olderAge, @Nullable CodeTable codes) {
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).newerAge == newerAge
                    && tables.get(i).olderAge == olderAge
                    && Objects.equals(tables.get(i).codes, codes)) {
                return tables.get(i);
            }
        }
        if (tables.size() < MAX_TABLES) {
            tables.add(new Table());
        }
        Table taken = tables.get(0);
        for (int i = 1; i < tables.size(); i++) {
            Table other = tables.get(i);
            if (other.tick != taken.tick ? other.tick < taken.tick : other.lookups < taken.lookups) {
                taken = other;
            }
        }
        taken.newerAge = newerAge;
        taken.olderAge = olderAge;
        taken.codes = codes;
        taken.tick = -1;
        taken.lookups = 0;
        return taken;
    }

    private void begin(int tick) {
        table.tick = tick;
        table.lookups = 0;
        table.misses = 0;
        table.isSwept = false;
        if (table.entries.length < mirror.slotLimit()) {
            table.entries = new long[mirror.capacity()];
        }
    }

    private void sweep() {
        table.isSwept = true;
        CodeTable codes = table.codes;
        Prefetch.keep(codes == null ? 0 : codes.prefetch());
        long[] entries = table.entries;
        long[] current = poses.current();
        int[] steadySince = poses.steadySince();
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            entries[slot] = steadySince[slot] > steadyBound
                    ? 0
                    : poseCodecs[mirror.typeId(slot)].pack(
                            current[slot], newerPoses[slot], olderPoses[slot], ratio, codes);
        }
    }

    private long encode(int slot) {
        long packed = poses.steadySince()[slot] > steadyBound
                ? 0
                : poseCodecs[mirror.typeId(slot)].pack(
                        poses.current()[slot], newerPoses[slot], olderPoses[slot], ratio, table.codes);
        if (packed != 0) {
            return packed;
        }
        ActorCodec codec = codecs[mirror.typeId(slot)];
        int row = mirror.row(slot);
        int lanes = quantise(codec, row);
        codec.writeDelta(update.clear(), rows, 0, rows, lanes, rows, 2 * lanes, ratio, table.codes);
        return toEntry();
    }

    /** Shows the learner the next run of actors, promoted or not, against the selected pair if it is a period apart. */
    private void teach(int olderTick) {
        ReplicationSettings settings = mirror.description().settings();
        boolean isRegular = table.olderAge - table.newerAge
                == settings.tickHz() / settings.of(level).rateHz();
        int count = learner.isListening() && isRegular && ratio != ActorCodec.NO_PREDICTION
                ? Math.min(ROWS_TAUGHT_PER_TABLE, mirror.slotLimit())
                : 0;
        for (int i = 0; i < count; i++) {
            nextTaught = (nextTaught + 1) % mirror.slotLimit();
            if (mirror.isHeldSince(nextTaught, olderTick)
                    && mirror.type(nextTaught).movementLanes() > 0) {
                ActorCodec codec = codecs[mirror.typeId(nextTaught)];
                int lanes = quantise(codec, mirror.row(nextTaught));
                codec.describeDelta(learner.nextRow(), rows, 0, rows, lanes, rows, 2 * lanes, ratio);
            }
        }
    }

    /** Fills {@link #rows} with a row now and in the selected pair, and returns the length of each. */
    private int quantise(ActorCodec codec, int row) {
        codec.quantise(mirror.lanes().current(), row, rows, 0);
        codec.quantise(newer, row, rows, codec.lanes());
        codec.quantise(older, row, rows, 2 * codec.lanes());
        return codec.lanes();
    }

    /** An update against one baseline, which differs from client to client and so is not cached. */
    private long encodeUnpredicted(int slot, int baselineTick) {
        boolean isRemembered = mirror.lanes().remembers(baselineTick);
        if (isRemembered && poses.steadySince()[slot] <= PoseStore.steadyBound(baselineTick, mirror.tick())) {
            long pose = poses.at(baselineTick)[slot];
            long packed = poseCodecs[mirror.typeId(slot)].pack(
                    poses.current()[slot], pose, pose, ActorCodec.NO_PREDICTION, null);
            int bits = (int) packed & BitWriter.COUNT_MASK;
            if (packed != 0 && bits < BitWriter.MAX_WRITE_BITS) {
                return (packed - bits) << 1 | (bits + 1);
            }
        }
        ActorCodec codec = codecs[mirror.typeId(slot)];
        int row = mirror.row(slot);
        int[] current = mirror.lanes().current();
        boolean isAbsolute = !isRemembered && changedTicks()[slot] > baselineTick;
        int[] baseline = isRemembered ? mirror.lanes().at(baselineTick) : current;
        int lanes = codec.lanes();
        codec.quantise(current, row, rows, 0);
        codec.quantise(baseline, row, rows, lanes);
        update.clear().writeBit(isAbsolute);
        if (isAbsolute) {
            codec.writeAbsolute(update, rows, 0);
        } else {
            codec.writeDelta(update, rows, 0, rows, lanes, rows, lanes, ActorCodec.NO_PREDICTION, null);
        }
        return toEntry();
    }

    private long toEntry() {
        if (update.bitLength() <= BitWriter.MAX_WRITE_BITS) {
            return update.asLong() << BitWriter.COUNT_BITS | update.bitLength();
        }
        if (spillTick != mirror.tick()) {
            spillTick = mirror.tick();
            spill.clear();
        }
        long offset = spill.byteLength();
        spill.writeBytes(update.array(), 0, update.byteLength());
        return offset << 32 | (long) update.bitLength() << BitWriter.COUNT_BITS | SPILLED;
    }
}
