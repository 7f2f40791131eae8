package io.throng.protocol.internal.state;

import io.throng.model.Level;
import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.model.internal.types.ActorId;
import io.throng.protocol.internal.codes.CodeTable;
import io.throng.protocol.internal.codes.Codebook;
import io.throng.protocol.internal.codes.Codebooks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Codes a version of a background page against up to two earlier ones. With none it is a keyframe. A page names its
 * own occupants, so it decodes whatever the reliable stream has or has not yet delivered.
 */
public final class PageCodec {
    private static final int NUMBER_BITS = 8;
    private static final int DISTANCE_BITS = 4;

    private final ActorCodec[] codecs;
    private final PageVersion empty;

    public PageCodec(ActorCodecs codecs) {
        this.codecs = codecs.of(Level.BACKGROUND);
        empty = new PageVersion(codecs.maxLanes(Level.BACKGROUND));
    }

    public int stride() {
        return empty.stride;
    }

    /**
     * Writes a page's index and one version from its history.
     *
     * @param newerBack how many versions back the newer baseline is, or 0 for none
     * @param olderBack likewise for the older one
     * @param place where the client holds the codebook of {@code table}
     */
    public void write(
            BitWriter out,
            int page,
            PageVersion[] history,
            int number,
            int newerBack,
            int olderBack,
            int place,
            @Nullable CodeTable table) {
        PageVersion version = history[number % PageVersion.HISTORY];
        PageVersion newer = baseline(history, number, newerBack);
        PageVersion older = baseline(history, number, olderBack);
        out.writeVarint(page);
        out.writeInt(number, NUMBER_BITS);
        out.writeInt(newerBack, DISTANCE_BITS);
        out.writeInt(olderBack, DISTANCE_BITS);
        out.writeInt(place, Codebooks.PLACE_BITS);
        out.writeGolomb(version.tick - newer.tick, 4);
        int previous = -1;
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            if (version.generations[slot] != newer.generations[slot]) {
                out.writeGolomb(slot - previous, 0);
                out.writeGolomb(version.generations[slot], 1);
                if (version.generations[slot] != 0) {
                    out.writeGolomb(version.types[slot], 0);
                }
                previous = slot;
            }
        }
        out.writeGolomb(0, 0);
        int ratio = ratio(version, newer, older);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            int generation = version.generations[slot];
            int at = slot * version.stride;
            if (generation == 0) {
                continue;
            }
            ActorCodec codec = codecs[version.types[slot]];
            if (generation == newer.generations[slot]) {
                int slotRatio = generation == older.generations[slot] ? ratio : ActorCodec.NO_PREDICTION;
                codec.writeDelta(out, version.lanes, at, newer.lanes, at, older.lanes, at, slotRatio, table);
            } else {
                codec.writeAbsolute(out, version.lanes, at);
            }
        }
    }

    public static int readPage(BitReader in) {
        return in.readVarint(ActorId.MAX_SLOTS / PageVersion.SLOTS, "a page");
    }

    /** A history for {@link #read}, which makes room for each version only as it comes. */
    public PageVersion[] emptyHistory() {
        var history = new PageVersion[PageVersion.HISTORY];
        Arrays.fill(history, empty);
        return history;
    }

    /** Reads the rest into the page's history and returns the version, or null if it came too late to be of use. */
    public @Nullable PageVersion read(BitReader in, PageVersion[] history, Codebooks books, int packetTick) {
        int number = in.readInt(NUMBER_BITS);
        int newerBack = in.readInt(DISTANCE_BITS);
        int olderBack = in.readInt(DISTANCE_BITS);
        int place = Codebooks.readPlace(in);
        if (!holds(history, number, newerBack)
                || !holds(history, number, olderBack)
                || !books.serves(place, packetTick)) {
            return null;
        }
        PageVersion version = history[number % PageVersion.HISTORY];
        PageVersion newer = baseline(history, number, newerBack);
        PageVersion older = baseline(history, number, olderBack);
        int tick = newer.tick + in.readGolomb(4);
        if (tick <= version.tick) {
            return tick == version.tick ? version : null;
        }
        if (version.tick == PageVersion.NO_TICK) {
            version = takeSpare(history, older.tick);
            history[number % PageVersion.HISTORY] = version;
        }
        version.number = number;
        version.tick = tick;
        readOccupants(in, version, newer);
        Codebook book = books.at(place, packetTick);
        int ratio = ratio(version, newer, older);
        for (int slot = 0; slot < PageVersion.SLOTS; slot++) {
            int generation = version.generations[slot];
            int at = slot * version.stride;
            if (generation == 0) {
                continue;
            }
            ActorCodec codec = codecs[version.types[slot]];
            if (generation == newer.generations[slot]) {
                int slotRatio = generation == older.generations[slot] ? ratio : ActorCodec.NO_PREDICTION;
                codec.readDelta(in, version.lanes, at, newer.lanes, at, older.lanes, at, slotRatio, book);
            } else {
                codec.readAbsolute(in, version.lanes, at);
            }
        }
        return version;
    }

    /** A gateway's baselines only move forward, so whatever came before the older one is of no more use. */
    private PageVersion takeSpare(PageVersion[] history, int olderTick) {
        for (int i = 0; i < history.length; i++) {
            PageVersion version = history[i];
            if (version.tick != PageVersion.NO_TICK && version.tick < olderTick) {
                history[i] = empty;
                return version;
            }
        }
        return new PageVersion(empty.stride);
    }

    private void readOccupants(BitReader in, PageVersion version, PageVersion newer) {
        System.arraycopy(newer.generations, 0, version.generations, 0, PageVersion.SLOTS);
        System.arraycopy(newer.types, 0, version.types, 0, PageVersion.SLOTS);
        int slot = -1;
        for (int gap = in.readGolomb(0); gap != 0; gap = in.readGolomb(0)) {
            slot = BitReader.below(slot + gap, PageVersion.SLOTS, "a slot in a page");
            version.generations[slot] = in.readGolomb(1);
            if (version.generations[slot] != 0) {
                version.types[slot] = BitReader.below(in.readGolomb(0), codecs.length, "a type");
            }
        }
    }

    private boolean holds(PageVersion[] history, int number, int back) {
        PageVersion baseline = baseline(history, number, back);
        return back == 0 || (baseline.tick != PageVersion.NO_TICK && (byte) baseline.number == (byte) (number - back));
    }

    /** The version that is {@code back} before {@code number}, or an empty one for 0. */
    public PageVersion baseline(PageVersion[] history, int number, int back) {
        return back == 0 ? empty : history[(number - back) & (PageVersion.HISTORY - 1)];
    }

    private static int ratio(PageVersion version, PageVersion newer, PageVersion older) {
        return ActorCodec.ratio(version.tick, newer.tick, older.tick);
    }
}
