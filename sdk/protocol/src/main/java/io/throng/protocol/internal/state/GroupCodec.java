package io.throng.protocol.internal.state;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.Codebooks;

/**
 * The framing of a version of one group of channels. A header names the two baselines once for the whole group, and
 * says which channels are present. An update for each follows, in channel order:
 *
 * <ul>
 *   <li>If both baselines hold the channel, it is a predicted delta.
 *   <li>Otherwise it is a bit that is set for an absolute row, and clear for an unpredicted delta from the newer
 *       baseline, or from the channel's opening if that baseline does not hold it.
 * </ul>
 */
public final class GroupCodec {
    public static final int CHANNELS = 64;
    public static final int MAX_GROUPS = 128;
    /** How many versions of a group each side keeps. */
    public static final int HISTORY = 32;

    private static final int VERSION_BITS = 5;

    /** The header last read. A distance counts versions back, and 0 means no baseline. */
    public int group;

    public int version;
    public int newerBack;
    public int olderBack;

    /** Among the client's {@link Codebooks}. */
    public int place;
    /** The channels whose presence differs from the newer baseline's. */
    public long toggled;

    public static void writeHeader(
            BitWriter out, int group, int version, int newerBack, int olderBack, int place, long toggled) {
        out.writeGolomb(group, 1);
        out.writeInt(version, VERSION_BITS);
        out.writeGolomb(newerBack, 1);
        out.writeGolomb(olderBack == 0 ? 0 : olderBack - newerBack, 1);
        out.writeInt(place, Codebooks.PLACE_BITS);
        out.writeGolomb(Long.bitCount(toggled), 0);
        int next = 0;
        for (long rest = toggled; rest != 0; rest &= rest - 1) {
            int channel = Long.numberOfTrailingZeros(rest);
            out.writeGolomb(channel - next, 2);
            next = channel + 1;
        }
    }

    public void readHeader(BitReader in) {
        group = BitReader.below(in.readGolomb(1), MAX_GROUPS, "a group");
        version = in.readInt(VERSION_BITS);
        newerBack = BitReader.below(in.readGolomb(1), HISTORY, "a baseline");
        int further = BitReader.below(in.readGolomb(1), HISTORY - newerBack, "a baseline");
        olderBack = further == 0 ? 0 : newerBack + further;
        place = Codebooks.readPlace(in);
        toggled = 0;
        int next = 0;
        for (int count = in.readGolomb(0); count > 0; count--) {
            int channel = BitReader.below(next + in.readGolomb(2), CHANNELS, "a channel");
            toggled |= 1L << channel;
            next = channel + 1;
        }
    }

    /** Whether a baseline holds a channel's present actor, rather than nobody or an earlier one. */
    public static boolean holds(long baselinePresence, int baselineTick, int channel, int openedTick) {
        return (baselinePresence >>> channel & 1) != 0 && openedTick < baselineTick;
    }
}
