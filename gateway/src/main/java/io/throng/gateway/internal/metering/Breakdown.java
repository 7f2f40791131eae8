package io.throng.gateway.internal.metering;

import io.throng.gateway.internal.channels.ChannelGroup;
import io.throng.gateway.internal.mirror.LaneStore;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.Storage;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.PageVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes by level, actor type and property. It codes each actor of a sampled bunch again to see where the bits went, and
 * shares the bunch's header among them in proportion. Blobs and arrays are counted exactly.
 */
public final class Breakdown {
    /** A type's accounts, which are numbered through all types: one for each property, and then one for its flags. */
    private static final class Accounts {
        final int[] byLane;
        final int[] byBlob;
        final int[] byArray;
        final int flags;

        Accounts(ActorType type, int first) {
            byLane = new int[type.lanes()];
            byBlob = new int[type.blobs()];
            byArray = new int[type.arrays()];
            flags = first + type.properties().size();
            for (int property = 0; property < type.properties().size(); property++) {
                if (type.storage(property) == Storage.LANES) {
                    Arrays.fill(byLane, type.start(property), type.end(property), first + property);
                } else {
                    int[] kept = type.storage(property) == Storage.BLOB ? byBlob : byArray;
                    kept[type.start(property)] = first + property;
                }
            }
        }
    }

    private record Name(String type, String property) {}

    private final Mirror mirror;
    private final ActorCodecs codecs;
    private final List<Accounts> accounts = new ArrayList<>();
    private final List<Name> names = new ArrayList<>();
    private final double[][] bytes;
    private final BitWriter scratch = new BitWriter();
    private final int[] row = new int[ActorType.MAX_LANES];
    private final int[] newerRow = new int[ActorType.MAX_LANES];
    private final int[] olderRow = new int[ActorType.MAX_LANES];

    // The sample in hand.
    private final int[] bits;
    private Level level = Level.BACKGROUND;
    private long weightBytes;

    Breakdown(Mirror mirror, ActorCodecs codecs) {
        this.mirror = mirror;
        this.codecs = codecs;
        for (ActorType type : mirror.description().types()) {
            accounts.add(new Accounts(type, names.size()));
            type.properties().forEach(property -> names.add(new Name(type.name(), property.name())));
            names.add(new Name(type.name(), Traffic.FLAGS));
        }
        bits = new int[names.size()];
        bytes = new double[Levels.COUNT][names.size()];
    }

    /** The sampled bunch is this version of a page, against these baselines. */
    public void onPage(PageVersion version, PageVersion newer, PageVersion older, @Nullable CodeTable table) {
        int ratio = ActorCodec.ratio(version.tick, newer.tick, older.tick);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            int generation = version.generations[slot];
            int at = slot * version.stride;
            if (generation != 0 && generation == newer.generations[slot]) {
                int slotRatio = generation == older.generations[slot] ? ratio : ActorCodec.NO_PREDICTION;
                addDelta(version.types[slot], version.lanes, newer.lanes, older.lanes, at, slotRatio, table);
            } else if (generation != 0) {
                addAbsolute(version.types[slot], version.lanes, at);
            }
        }
        settle();
    }

    /** The sampled bunch is this group, of whose channels both baselines hold some, and the newer holds more. */
    public void onGroup(
            ChannelGroup group, long inBoth, long inNewer, int newerTick, int olderTick, @Nullable CodeTable table) {
        LaneStore lanes = mirror.lanes();
        int ratio = ActorCodec.ratio(mirror.tick(), newerTick, olderTick);
        for (long rest = group.active; rest != 0; rest &= rest - 1) {
            int channel = Long.numberOfTrailingZeros(rest);
            int slot = group.slots[channel];
            int typeId = mirror.typeId(slot);
            ActorCodec codec = codecs.of(level)[typeId];
            int baselineTick = (inNewer >>> channel & 1) != 0 ? newerTick : group.openedTicks[channel];
            boolean isRemembered = lanes.remembers(baselineTick);
            codec.quantise(lanes.current(), mirror.row(slot), row, 0);
            codec.quantise(isRemembered ? lanes.at(baselineTick) : lanes.current(), mirror.row(slot), newerRow, 0);
            if ((inBoth >>> channel & 1) != 0) {
                codec.quantise(lanes.at(olderTick), mirror.row(slot), olderRow, 0);
                addDelta(typeId, row, newerRow, olderRow, 0, ratio, table);
            } else if (!isRemembered && mirror.changedTicks(level)[slot] > baselineTick) {
                addAbsolute(typeId, row, 0);
            } else {
                addDelta(typeId, row, newerRow, newerRow, 0, ActorCodec.NO_PREDICTION, null);
            }
        }
        settle();
    }

    /** Counts a blob that a client is sent, and returns it. */
    public byte[] onBlob(int slot, int index, byte[] value) {
        bytes[Levels.index(Level.FOREGROUND)][accounts.get(mirror.typeId(slot)).byBlob[index]] += value.length;
        return value;
    }

    /** Likewise for an array's patch. */
    public byte[] onPatch(int slot, int index, byte[] patch) {
        bytes[Levels.index(Level.FOREGROUND)][accounts.get(mirror.typeId(slot)).byArray[index]] += patch.length;
        return patch;
    }

    void expect(Level sampled, long standsForBytes) {
        level = sampled;
        weightBytes = standsForBytes;
    }

    List<Traffic.OfProperty> read() {
        List<Traffic.OfProperty> found = new ArrayList<>();
        for (Level each : Levels.ALL) {
            double[] sent = bytes[Levels.index(each)];
            for (int account = 0; account < sent.length; account++) {
                if (sent[account] > 0) {
                    Name name = names.get(account);
                    found.add(new Traffic.OfProperty(each, name.type, name.property, sent[account]));
                }
            }
        }
        return List.copyOf(found);
    }

    private void addDelta(
            int typeId, int[] values, int[] newer, int[] older, int at, int ratio, @Nullable CodeTable table) {
        ActorCodec codec = codecs.of(level)[typeId];
        Accounts own = accounts.get(typeId);
        codec.writeDelta(scratch.clear(), values, at, newer, at, older, at, ratio, table);
        int first = codec.type().movementLanes();
        int valueBits = 0;
        for (int lane = first; lane < codec.lanes(); lane++) {
            int laneBits =
                    values[at + lane] == newer[at + lane] ? 0 : codec.type().laneBits(lane);
            bits[own.byLane[lane]] += laneBits;
            valueBits += laneBits;
        }
        int flagBits = valueBits == 0 ? 0 : codec.lanes() - first;
        bits[own.flags] += flagBits;
        bits[first > 0 ? own.byLane[0] : own.flags] += scratch.bitLength() - valueBits - flagBits;
    }

    private void addAbsolute(int typeId, int[] values, int at) {
        ActorCodec codec = codecs.of(level)[typeId];
        Accounts own = accounts.get(typeId);
        codec.writeAbsolute(scratch.clear(), values, at);
        int first = codec.type().movementLanes();
        int rest = scratch.bitLength();
        for (int lane = first; lane < codec.lanes(); lane++) {
            bits[own.byLane[lane]] += codec.type().laneBits(lane);
            rest -= codec.type().laneBits(lane);
        }
        bits[first > 0 ? own.byLane[0] : own.flags] += rest;
    }

    private void settle() {
        int totalBits = 0;
        for (int each : bits) {
            totalBits += each;
        }
        double bytesPerBit = (double) weightBytes / Math.max(1, totalBits);
        double[] sent = bytes[Levels.index(level)];
        for (int account = 0; account < bits.length; account++) {
            sent[account] += bits[account] * bytesPerBit;
        }
        Arrays.fill(bits, 0);
    }
}
