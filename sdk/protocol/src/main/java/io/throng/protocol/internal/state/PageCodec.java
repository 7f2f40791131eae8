package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.PairReader;
import io.throng.protocol.internal.codes.PairSink;
import org.jspecify.annotations.Nullable;

/**
 * Codes the rows of a background page, which follow its {@link PageHeader}, against up to two earlier versions. With none it is
 * a keyframe. A page names its own occupants, so it decodes whatever the reliable stream has or has not yet delivered.
 */
public final class PageCodec {
    private final ActorCodec[] codecs;
    private final PageVersion none;
    private final Baselines both = new Baselines();
    private final Baselines newerAlone = new Baselines();

    public PageCodec(ActorCodecs codecs) {
        this.codecs = codecs.of(Level.BACKGROUND);
        none = new PageVersion(codecs.maxFields(Level.BACKGROUND));
    }

    /** The version to give for a baseline that is not named. Do not change it. */
    public PageVersion none() {
        return none;
    }

    public PageVersion newVersion() {
        return new PageVersion(none.stride);
    }

    /** @param pairs takes the movement of each delta, if a codebook is in use */
    public void write(
            BitWriter out, PageVersion version, PageVersion newer, PageVersion older, @Nullable PairSink pairs) {
        writeOccupants(out, version, newer);
        select(version, newer, older);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            if (version.generations[slot] != 0) {
                Baselines from = baselinesOf(slot, version, newer, older);
                ActorCodec codec = codecs[version.types[slot]];
                if (from == null) {
                    codec.writeAbsolute(out, version.fields, slot * version.stride);
                } else {
                    codec.writeDelta(out, version.fields, slot * version.stride, from, pairs);
                }
            }
        }
    }

    /** Fills in a version, whose tick is already set. */
    public void read(
            BitReader in, PageVersion version, PageVersion newer, PageVersion older, @Nullable PairReader pairs) {
        readOccupants(in, version, newer);
        select(version, newer, older);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            if (version.generations[slot] != 0) {
                Baselines from = baselinesOf(slot, version, newer, older);
                ActorCodec codec = codecs[version.types[slot]];
                if (from == null) {
                    codec.readAbsolute(in, version.fields, slot * version.stride);
                } else {
                    codec.readDelta(in, version.fields, slot * version.stride, from, pairs);
                }
            }
        }
    }

    /** Prepares {@link #baselinesOf} for these versions. */
    public void select(PageVersion version, PageVersion newer, PageVersion older) {
        both.set(version.tick, newer.tick, newer.fields, older.tick, older.fields);
        newerAlone.set(version.tick, newer.tick, newer.fields, newer.tick, newer.fields);
    }

    /** What the occupant of a slot is coded against, or null if its row is absolute. */
    public @Nullable Baselines baselinesOf(int slot, PageVersion version, PageVersion newer, PageVersion older) {
        int generation = version.generations[slot];
        return generation != newer.generations[slot] ? null : generation == older.generations[slot] ? both : newerAlone;
    }

    private static void writeOccupants(BitWriter out, PageVersion version, PageVersion newer) {
        int count = 0;
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            count += version.generations[slot] != newer.generations[slot] ? 1 : 0;
        }
        out.writeGolomb(count, 0);
        for (int slot = 0, next = 0, type = 0; count > 0; slot++) {
            if (version.generations[slot] != newer.generations[slot]) {
                out.writeGolomb(slot - next, 0);
                out.writeGolomb(version.generations[slot], 1);
                if (version.generations[slot] != 0) {
                    out.writeSigned(version.types[slot] - type, 0);
                    type = version.types[slot];
                }
                next = slot + 1;
                count--;
            }
        }
    }

    private void readOccupants(BitReader in, PageVersion version, PageVersion newer) {
        System.arraycopy(newer.generations, 0, version.generations, 0, PageVersion.SLOTS);
        System.arraycopy(newer.types, 0, version.types, 0, PageVersion.SLOTS);
        int count = BitReader.below(in.readGolomb(0), PageVersion.SLOTS + 1, "a page's count of new occupants");
        for (int next = 0, type = 0; count > 0; count--) {
            int slot =
                    next + BitReader.below(in.readGolomb(0), PageVersion.SLOTS - next, "the gap to a slot in a page");
            version.generations[slot] = in.readGolomb(1);
            if (version.generations[slot] != 0) {
                type = BitReader.below(type + in.readSigned(0), codecs.length, "a type");
                version.types[slot] = type;
            }
            next = slot + 1;
        }
    }
}
