package io.throng.protocol.internal.state;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.model.internal.values.ActorId;
import io.throng.protocol.internal.codes.Codebooks;

/**
 * The start of a page's bunch: which version of which page it is, and which baselines it names. Only the version's age depends
 * on the packet, so everything after that is the same bytes for every client, however often it is sent.
 *
 * @param newerTick {@link PageVersion#NO_TICK} in a keyframe
 * @param olderTick {@link PageVersion#NO_TICK} unless the delta is predicted
 * @param place the codebook's place among the client's {@link Codebooks}
 */
public record PageHeader(int page, int tick, int newerTick, int olderTick, int place) {
    public static void writeAddress(BitWriter out, int page, int ageTicks) {
        out.writeVarint(page);
        out.writeVarint(ageTicks);
    }

    public static void writeBaselines(BitWriter out, int tick, int newerTick, int olderTick, int place) {
        out.writeGolomb(newerTick == PageVersion.NO_TICK ? 0 : tick - newerTick, 4);
        if (newerTick != PageVersion.NO_TICK) {
            out.writeBit(olderTick != PageVersion.NO_TICK);
            if (olderTick != PageVersion.NO_TICK) {
                out.writeSigned((newerTick - olderTick) - (tick - newerTick), 0);
            }
            out.writeInt(place, Codebooks.PLACE_BITS);
        }
    }

    public static PageHeader read(BitReader in, int packetTick) {
        int page = in.readVarint(ActorId.MAX_SLOTS / PageVersion.SLOTS, "a page");
        int tick = packetTick - in.readVarint(packetTick + 1, "a page's age");
        int gap = BitReader.below(in.readGolomb(4), tick + 1, "a baseline's age");
        if (gap == 0) {
            return new PageHeader(page, tick, PageVersion.NO_TICK, PageVersion.NO_TICK, Codebooks.NONE);
        }
        int newerTick = tick - gap;
        int olderTick = in.readBit()
                ? BitReader.below(newerTick - gap - in.readSigned(0), newerTick, "an older baseline's tick")
                : PageVersion.NO_TICK;
        return new PageHeader(page, tick, newerTick, olderTick, Codebooks.readPlace(in));
    }
}
