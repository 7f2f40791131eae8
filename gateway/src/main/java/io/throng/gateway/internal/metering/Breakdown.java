package io.throng.gateway.internal.metering;

import static java.util.Objects.requireNonNull;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.types.ActorType;
import io.throng.model.internal.types.Levels;
import io.throng.model.internal.types.Storage;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.PairSink;
import io.throng.protocol.internal.state.ActorCodec;
import io.throng.protocol.internal.state.ActorCodecs;
import io.throng.protocol.internal.state.Baselines;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Estimates bytes by level, actor type and property. Each actor of a sampled bunch is encoded again to see which properties its bits
 * belong to, and the bunch's header is shared among them in proportion. Blobs and arrays are counted exactly.
 */
public final class Breakdown {
    /**
     * A type's indexes into the byte counts: one for each property, and then one for its flags. The numbering runs on through all
     * types.
     */
    private static final class Accounts {
        final int[] byField;
        final int[] byBlob;
        final int[] byArray;
        final int flags;

        Accounts(ActorType type, int first) {
            byField = new int[type.fields()];
            byBlob = new int[type.blobs()];
            byArray = new int[type.arrays()];
            flags = first + type.properties().size();
            for (int property = 0; property < type.properties().size(); property++) {
                if (type.storage(property) == Storage.FIELDS) {
                    Arrays.fill(byField, type.start(property), type.end(property), first + property);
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

    // The bunch being sampled.
    private final double[] bits;
    private Level level = Level.BACKGROUND;
    private long weightBytes;

    // The row being sampled.
    private @Nullable CodeTable rowTable;
    private double pairBits;
    private final PairSink weighPair =
            (context, first, second) -> pairBits += requireNonNull(rowTable).cost(context, first, second);

    Breakdown(Mirror mirror, ActorCodecs codecs) {
        this.mirror = mirror;
        this.codecs = codecs;
        for (ActorType type : mirror.description().types()) {
            accounts.add(new Accounts(type, names.size()));
            type.properties().forEach(property -> names.add(new Name(type.name(), property.name())));
            names.add(new Name(type.name(), Traffic.FLAGS));
        }
        bits = new double[names.size()];
        bytes = new double[Levels.COUNT][names.size()];
    }

    /**
     * Takes the next row of the sampled bunch.
     *
     * @param from null for an absolute row
     */
    public void onRow(int typeId, int[] values, int at, @Nullable Baselines from, @Nullable CodeTable table) {
        ActorCodec codec = codecs.of(level)[typeId];
        Accounts own = accounts.get(typeId);
        int first = codec.type().movementFields();
        int rest = first > 0 ? own.byField[0] : own.flags;
        rowTable = table;
        pairBits = 0;
        if (from == null) {
            codec.writeAbsolute(scratch.clear(), values, at);
        } else {
            codec.writeDelta(scratch.clear(), values, at, from, table == null ? null : weighPair);
        }
        int valueBits = 0;
        for (int field = first; field < codec.fields(); field++) {
            int fieldBits = from != null && values[at + field] == from.newer(at + field)
                    ? 0
                    : codec.type().fieldBits(field);
            bits[own.byField[field]] += fieldBits;
            valueBits += fieldBits;
        }
        int flagBits = from == null || valueBits == 0 ? 0 : codec.fields() - first;
        bits[own.flags] += flagBits;
        bits[rest] += pairBits + scratch.bitLength() - valueBits - flagBits;
    }

    /** Takes a row of the sampled bunch that is only one bit, which says that the actor is unchanged. */
    public void onUnchangedRow(int slot) {
        Accounts own = accounts.get(mirror.typeId(slot));
        bits[mirror.type(slot).movementFields() > 0 ? own.byField[0] : own.flags]++;
    }

    /** Counts a blob that a client is sent, and returns it. */
    public byte[] onBlob(int slot, int index, byte[] value) {
        bytes[Levels.index(Level.FOREGROUND)][accounts.get(mirror.typeId(slot)).byBlob[index]] += value.length;
        return value;
    }

    /** Counts an array's patch that a client is sent, and returns it. */
    public byte[] onPatch(int slot, int index, byte[] patch) {
        bytes[Levels.index(Level.FOREGROUND)][accounts.get(mirror.typeId(slot)).byArray[index]] += patch.length;
        return patch;
    }

    void expect(Level sampled, long standsForBytes) {
        level = sampled;
        weightBytes = standsForBytes;
    }

    /** The sums of one world's breakdowns, of which there is at least one. */
    static List<Traffic.OfProperty> read(List<Breakdown> all) {
        List<Name> names = all.get(0).names;
        List<Traffic.OfProperty> found = new ArrayList<>();
        for (Level each : Levels.ALL) {
            for (int account = 0; account < names.size(); account++) {
                double sent = 0;
                for (int i = 0; i < all.size(); i++) {
                    sent += all.get(i).bytes[Levels.index(each)][account];
                }
                if (sent > 0) {
                    found.add(new Traffic.OfProperty(each, names.get(account).type, names.get(account).property, sent));
                }
            }
        }
        return List.copyOf(found);
    }

    /** Ends the sampled bunch, and adds its shares to the totals. */
    public void endSample() {
        double totalBits = 0;
        for (double each : bits) {
            totalBits += each;
        }
        double bytesPerBit = weightBytes / Math.max(1, totalBits);
        double[] sent = bytes[Levels.index(level)];
        for (int account = 0; account < bits.length; account++) {
            sent[account] += bits[account] * bytesPerBit;
        }
        Arrays.fill(bits, 0);
    }
}
