package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes each client's foreground against two consecutive frames from a menu, or else against the newest two that it has. Where the
 * last frame shows that enough clients need a pair on the menu, it is cheaper to encode every actor once for them all. The menu
 * has gaps where a frame more makes little difference to the size of a delta.
 */
public final class ForegroundEncoder extends ChannelEncoder {
    /** Bit {@code i} is set if the frame {@code i} before the newest, and the one before it, are on the menu. */
    private static final int MENU = IntStream.of(1, 2, 3, 5, 7, 10, 13, 17, 21, 25)
            .map(back -> 1 << back)
            .sum();

    /** A client gets a pair on the menu if that is at most so many frames older than its newest. */
    private static final int MAX_DETOUR = 3;

    private final UpdateTable.RowEncoder plainDelta = (out, slot) -> encodeDelta(out, slot, null);

    // By how far back the newer of two consecutive frames is.
    private final UpdateTable[] tables = new UpdateTable[Frames.HISTORY];
    private final int[] uses = new int[Frames.HISTORY];
    private int popular;

    /** The chosen pair's, if it has one. */
    private @Nullable UpdateTable table;

    ForegroundEncoder(Mirror mirror, ActorCodecs codecs) {
        super(mirror, codecs, Level.FOREGROUND);
        Arrays.setAll(tables, unused -> new UpdateTable());
    }

    @Override
    public boolean choose(int acknowledged) {
        int earlier = acknowledged & (acknowledged - 1);
        int newest = Integer.numberOfTrailingZeros(acknowledged);
        int onMenu = Integer.numberOfTrailingZeros(acknowledged & acknowledged >>> 1 & MENU);
        boolean isOnMenu = onMenu - newest <= MAX_DETOUR && onMenu < Frames.HISTORY && select(onMenu, onMenu + 1);
        if (!isOnMenu && (earlier == 0 || !select(newest, Integer.numberOfTrailingZeros(earlier)))) {
            return false;
        }
        int back = newerBack();
        uses[back] += isOnMenu ? 1 : 0;
        table = isOnMenu && (popular >>> back & 1) != 0 ? tables[back] : null;
        if (table != null && !table.isOf(frames.newest())) {
            packAll(table, null);
        }
        return true;
    }

    @Override
    public @Nullable Edition edition() {
        return null;
    }

    @Override
    public void writeDeltas(BitWriter out, int[] slots, int from, int to) {
        if (table != null) {
            table.write(out, slots, from, to, plainDelta);
            return;
        }
        prefetchPoses(slots, from, to);
        for (int at = from; at < to; at++) {
            long code = slots[at] == ChannelTable.NO_SLOT ? 0 : pack(slots[at], null);
            if (Codes.fits(code)) {
                out.writeCode(code);
            } else {
                encodeDelta(out, slots[at], null);
            }
        }
    }

    @Override
    void onPass() {
        super.onPass();
        if (frames.isFresh()) {
            popular = 0;
            for (int back = 0; back < uses.length; back++) {
                popular |= isPopular(uses[back]) ? 1 << back : 0;
                uses[back] = 0;
            }
        }
    }
}
