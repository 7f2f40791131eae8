package io.throng.gateway.internal.packing;

import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorType;
import io.throng.protocol.internal.state.ActorCodec;
import java.util.Arrays;

/**
 * This tick's encoded updates of promoted actors at one level. Each is encoded once for each pair of baselines, and
 * every client with that pair copies the bits. Most pairs are shared, since most clients are a round trip behind.
 */
final class UpdateCache {
    private static final int MAX_TABLES = 32;
/** Encoding actors in slot order is this many times cheaper than in the order that clients ask for them. */
private static final int SWEEP_ADVANTAGE = 12;

    // An entry holds its update's bits above their count. One too long for that holds where they are spilled.
    private static final int COUNT_BITS = ActorCodec.COUNT_BITS;
private static final int COUNT_MASK = ActorCodec.COUNT_MASK;
    private static final int SPILLED = COUNT_MASK;

    private final Mirror mirror;
    private final Level level;
    private final ActorCodec[] codecs;
    private final long[] pairs = new long[MAX_TABLES];
    private final int[] misses = new int[MAX_TABLES];
private final long[][] tables = new long[MAX_TABLES][0];
    private final int[] rows = new int[3 * ActorType.MAX_LANES];
    private final BitWriter update = new BitWriter();
    private final BitWriter spill = new BitWriter();
    private int tableCount;
    private int cachedTick = -1;

    // The selected pair.
    private int selected;
private long[] table = {};
    private int[] newer = {};
    private int[] older = {};
    private int ratio;

    UpdateCache(Mirror mirror, Level level, ActorCodec[] codecs) {
        this.level = level;
        this.mirror = mirror;
        this.codecs = codecs;
    }

    /** Chooses the baselines for {@link #append}. The mirror must remember both ticks. */
    void select(int newerTick, int olderTick) {
        if (cachedTick != mirror.tick()) {
            cachedTick = mirror.tick();
            tableCount = 0;
            spill.clear();
        }
        long pair = (long) newerTick << 32 | olderTick;
        int index = 0;
        while (index < tableCount && pairs[index] != pair) {
            index++;
        }
        if (index == tableCount) {
            // When the tables run out, the rarer pairs take turns in the last.
            index = Math.min(index, MAX_TABLES - 1);
            tableCount = index + 1;
            pairs[index] = pair;
misses[index] = 0;
            if (tables[index].length < mirror.slotLimit()) {
                tables[index] = new long[mirror.capacity()];
            } else {
                Arrays.fill(tables[index], 0, mirror.slotLimit(), 0);
            }
        }
        selected = index;
table = tables[index];
        newer = mirror.lanes().at(newerTick);
        older = mirror.lanes().at(olderTick);
        ratio = ActorCodec.ratio(cachedTick, newerTick, olderTick);
if (misses[index] * SWEEP_ADVANTAGE > mirror.slotLimit()) { sweep(olderTick); }
}

    /** Appends the update of the actor in each of {@code channels}. This is the gateway's innermost loop. */
    void append(BitWriter out, int[] slots, long channels) {
        long[] entries = table;
long gathered = 0;
int gatheredBits = 0;
for (long rest = channels; rest != 0; rest &= rest - 1) {
 int slot = slots[Long.numberOfTrailingZeros(rest)];
 long entry = entries[slot];
 if (entry == 0) { entry = encode(slot); entries[slot] = entry; }
 int count = (int) entry & COUNT_MASK;
 if (gatheredBits + count > BitWriter.MAX_WRITE_BITS) {
   out.write(gathered, gatheredBits);
   gathered = 0;
   gatheredBits = 0;
   if (count == SPILLED) { out.writeBits(spill.array(), (int) (entry >>> 32), (int) entry >>> COUNT_BITS); continue; }
 }
 gathered |= entry >>> COUNT_BITS << gatheredBits;
 gatheredBits += count;
}
out.write(gathered, gatheredBits);
}

/** Appends an update against one baseline, which is too rare to be worth sharing. */
    void appendUnpredicted(BitWriter out, int slot, int baselineTick) {
        boolean isUnchanged = changedTicks()[slot] <= baselineTick;
        boolean isAbsolute = !isUnchanged && !mirror.lanes().remembers(baselineTick);
        ActorCodec codec = codecs[mirror.typeId(slot)];
        int row = mirror.row(slot);
        int lanes = codec.lanes();
        codec.quantise(mirror.lanes().current(), row, rows, 0);
        out.writeBit(isAbsolute);
        if (isAbsolute) {
            codec.writeAbsolute(out, rows, 0);
        } else {
            codec.quantise(
                    isUnchanged ? mirror.lanes().current() : mirror.lanes().at(baselineTick), row, rows, lanes);
            codec.writeDelta(out, rows, 0, rows, lanes, rows, lanes, ActorCodec.NO_PREDICTION);
        }
    }

    int[] changedTicks() {
        return mirror.changedTicks(level);
    }

    /** The selected pair has proved popular, so everyone's usual update is encoded in one pass. */
private void sweep(int olderTick) {
misses[selected] = Integer.MIN_VALUE / SWEEP_ADVANTAGE;
int[] current = mirror.lanes().current();
for (int slot = 0; slot < mirror.slotLimit(); slot++) {
 if (table[slot] == 0 && mirror.isHeldSince(slot, olderTick)) {
   table[slot] = codecs[mirror.typeId(slot)].packDelta(current, newer, older, mirror.row(slot), ratio);
 }
}
}

private long encode(int slot) {
misses[selected]++;
ActorCodec codec = codecs[mirror.typeId(slot)];
int row = mirror.row(slot);
long packed = codec.packDelta(mirror.lanes().current(), newer, older, row, ratio);
if (packed != 0) { return packed; }
        int lanes = codec.lanes();
        codec.quantise(mirror.lanes().current(), row, rows, 0);
        codec.quantise(newer, row, rows, lanes);
        codec.quantise(older, row, rows, 2 * lanes);
        codec.writeDelta(update.clear(), rows, 0, rows, lanes, rows, 2 * lanes, ratio);
        if (update.bitLength() <= BitWriter.MAX_WRITE_BITS) {
            return update.asLong() << COUNT_BITS | update.bitLength();
        }
        long offset = spill.byteLength();
        spill.writeBytes(update.array(), 0, update.byteLength());
        return offset << 32 | (long) update.bitLength() << COUNT_BITS | SPILLED;
    }
}
