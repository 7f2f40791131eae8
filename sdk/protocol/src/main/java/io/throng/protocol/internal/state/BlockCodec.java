package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.Codebooks;

/**
 * Codes the header of one version of a block of channels. A bunch is a list of such versions. The header names up to
 * two baselines by their ticks, and says which channels are present.
 *
 * <p>A row for each present channel follows the header. First come the deltas of the channels that both baselines hold,
 * so that a gateway writes all of them in one loop. The other channels come next. Each part is in channel order. The
 * row of one of those other channels is:
 *
 * <ul>
 *   <li>If only the newer baseline is named and it holds the channel, a bit. The bit is set if an absolute row follows,
 *       and clear if the row is unchanged.
 *   <li>Otherwise an absolute row.
 * </ul>
 */
public final class BlockCodec {
    public static final int CHANNELS = 64;
    public static final int MAX_BLOCKS = 128;

    /** How many versions of a block a client keeps. */
    public static final int HISTORY = 32;

    /** The tick of a baseline that is not named. */
    public static final int NONE = -1;

    // The header last read.
    public int block;
    public int newerTick;
    public int olderTick;

    /** The codebook's place among the client's {@link Codebooks}. */
    public int place;

    /** The channels whose presence differs from the newer baseline's. */
    public long toggled;

    public static void writeHeader(
            BitWriter out, int block, int tick, int newerTick, int olderTick, int place, long toggled) {
        out.writeGolomb(block, 1);
        out.writeGolomb(newerTick == NONE ? 0 : tick - newerTick, 2);
        out.writeGolomb(olderTick == NONE ? 0 : newerTick - olderTick, 2);
        out.writeInt(place, Codebooks.PLACE_BITS);
        out.writeGolomb(Long.bitCount(toggled), 0);
        int next = 0;
        for (long rest = toggled; rest != 0; rest &= rest - 1) {
            int channel = Long.numberOfTrailingZeros(rest);
            out.writeGolomb(channel - next, 2);
            next = channel + 1;
        }
    }

    public void readHeader(BitReader in, int tick) {
        block = BitReader.below(in.readGolomb(1), MAX_BLOCKS, "a block");
        newerTick = readBaseline(in, tick);
        olderTick = readBaseline(in, newerTick);
        place = Codebooks.readPlace(in);
        toggled = 0;
        int next = 0;
        for (int count = in.readGolomb(0); count > 0; count--) {
            int channel = BitReader.below(next + in.readGolomb(2), CHANNELS, "a channel");
            toggled |= 1L << channel;
            next = channel + 1;
        }
    }

    private static int readBaseline(BitReader in, int laterTick) {
        int back = in.readGolomb(2);
        return back == 0 ? NONE : laterTick - BitReader.below(back, laterTick + 1, "a baseline's age");
    }
}
