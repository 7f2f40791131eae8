package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.memory.Prefetch;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.GroupCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * This tick's encoded updates of promoted actors at one level. Each is encoded once for each pair of baselines, and
 * every client with that pair copies the bits. Most pairs are shared, since most clients are a round trip behind.
 */
final class UpdateCache {
    private static final int MAX_TABLES = 32;
    /** Encoding actors in slot order is about this many times cheaper than in the order that clients ask for them. */
    private static final int SWEEP_ADVANTAGE = 6;
    /** The count in an entry that is too long for a code, and says where its bits are instead. */
    private static final int SPILLED = BitWriter.COUNT_MASK;

    /** The updates against baselines of two given ages. It lasts from tick to tick, as does its popularity. */
    private static final class Table {
        int newerAge;
        int olderAge;
        int tick = -1;
        int lookups;
        boolean isSwept;
        /** By slot: a code for {@link BitWriter#writeCodes}, a spilled entry, or 0 if not yet encoded. */
        long[] entries = {};
    }

    private final Mirror mirror;
    private final Level level;
    private final ActorCodec[] codecs;
    private final List<Table> tables = new ArrayList<>();
    private final long[] gathered = new long[GroupCodec.CHANNELS];
    private final int[] rows = new int[3 * ActorType.MAX_LANES];
    private final BitWriter update = new BitWriter();
    private final BitWriter spill = new BitWriter();
    private int spillTick;

    // The selected pair.
    private Table table = new Table();
    private int[] newer = {};
    private int[] older = {};
    private int ratio;

    UpdateCache(Mirror mirror, Level level, ActorCodec[] codecs) {
        this.mirror = mirror;
        this.level = level;
        this.codecs = codecs;
    }

    /** Chooses the baselines for {@link #append}. The mirror must remember both ticks. */
    void select(int newerTick, int olderTick) {
        int tick = mirror.tick();
        if (table.tick == tick
                && table.newerAge == tick - newerTick
                && table.olderAge == tick - olderTick
                && table.isSwept) {
            return;
        }
        table = find(tick - newerTick, tick - olderTick);
        newer = mirror.lanes().at(newerTick);
        older = mirror.lanes().at(olderTick);
        ratio = ActorCodec.ratio(tick, newerTick, olderTick);
        boolean isPopular = table.lookups > mirror.slotLimit() / SWEEP_ADVANTAGE && table.tick >= tick - 1;
        if (table.tick != tick) {
            clear(tick);
        }
        if (isPopular && !table.isSwept) {
            sweep(olderTick);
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
        for (long rest = group.active & ~inBoth; rest != 0; rest &= rest - 1) {
            int channel = Long.numberOfTrailingZeros(rest);
            int[] baseline = mirror.lanes().at((inNewer >>> channel & 1) != 0 ? newerTick : group.openedTicks[channel]);
            int row = mirror.row(slots[channel]);
            prefetched += row < baseline.length ? baseline[row] + mirror.lanes().current()[row] : 0;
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

    /** When the tables run out, the one that has been least use makes way. */
    private Table find(int newerAge, int olderAge) {
        for (int i = 0; i < tables.size(); i++) {
            if (tables.get(i).newerAge == newerAge && tables.get(i).olderAge == olderAge) {
                return tables.get(i);
            }
        }
        if (tables.size() < MAX_TABLES) {
            tables.add(new Table());
        }
        Table taken = Collections.min(tables, (a, b) -> a.tick != b.tick ? a.tick - b.tick : a.lookups - b.lookups);
        taken.newerAge = newerAge;
        taken.olderAge = olderAge;
        taken.tick = -1;
        taken.lookups = 0;
        return taken;
    }

    private void clear(int tick) {

        table.tick = tick;
        table.lookups = 0;
        table.isSwept = false;
        if (table.entries.length < mirror.slotLimit()) {
            table.entries = new long[mirror.capacity()];
        } else {
            Arrays.fill(table.entries, 0, mirror.slotLimit(), 0);
        }
    }

    private void sweep(int olderTick) {
        table.isSwept = true;
        long[] entries = table.entries;
        int[] current = mirror.lanes().current();
        for (int slot = 0; slot < mirror.slotLimit(); slot++) {
            if (entries[slot] == 0 && mirror.isHeldSince(slot, olderTick)) {
                entries[slot] = codecs[mirror.typeId(slot)].packDelta(current, newer, older, mirror.row(slot), ratio);
            }
        }
    }

    private long encode(int slot) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        int row = mirror.row(slot);
        long packed = codec.packDelta(mirror.lanes().current(), newer, older, row, ratio);
        if (packed != 0) {
            return packed;
        }
        int lanes = codec.lanes();
        codec.quantise(mirror.lanes().current(), row, rows, 0);
        codec.quantise(newer, row, rows, lanes);
        codec.quantise(older, row, rows, 2 * lanes);
        codec.writeDelta(update.clear(), rows, 0, rows, lanes, rows, 2 * lanes, ratio);
        return toEntry();
    }

    /** An update against one baseline, which differs from client to client and so is not cached. */
    private long encodeUnpredicted(int slot, int baselineTick) {
        ActorCodec codec = codecs[mirror.typeId(slot)];
        int row = mirror.row(slot);
        int[] current = mirror.lanes().current();
        boolean isRemembered = mirror.lanes().remembers(baselineTick);
        boolean isAbsolute = !isRemembered && changedTicks()[slot] > baselineTick;
        int[] baseline = isRemembered ? mirror.lanes().at(baselineTick) : current;
        long packed = isAbsolute ? 0 : codec.packDelta(current, baseline, baseline, row, ActorCodec.NO_PREDICTION);
        int bits = (int) packed & BitWriter.COUNT_MASK;
        if (packed != 0 && bits < BitWriter.MAX_WRITE_BITS) {
            return (packed - bits) << 1 | (bits + 1);
        }
        int lanes = codec.lanes();
        codec.quantise(current, row, rows, 0);
        codec.quantise(baseline, row, rows, lanes);
        update.clear().writeBit(isAbsolute);
        if (isAbsolute) {
            codec.writeAbsolute(update, rows, 0);
        } else {
            codec.writeDelta(update, rows, 0, rows, lanes, rows, lanes, ActorCodec.NO_PREDICTION);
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
