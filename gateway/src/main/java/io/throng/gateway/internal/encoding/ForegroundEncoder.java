package io.throng.gateway.internal.encoding;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.channels.ChannelTable;
import io.throng.gateway.internal.learning.CodebookVersion;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.protocol.internal.codes.Codes;
import io.throng.protocol.internal.state.ActorCodecs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the foreground. A client's baselines are the newest pair on the {@link PairMenu} that it has acknowledged, and all clients
 * with that pair share one table of deltas. A client with no pair on the menu gets its own encoding, against its two newest
 * acknowledged frames.
 */
public final class ForegroundEncoder extends ChannelEncoder {
    private final PairMenu menu = new PairMenu();
    private final UpdateTable.RowEncoder plainDelta = (out, slot) -> encodeDelta(out, slot, null);

    /** By the age of a pair on the menu. */
    private final UpdateTable[] tables = new UpdateTable[Frames.HISTORY];

    /** The chosen pair's table, or null if the pair is not on the menu. */
    private @Nullable UpdateTable table;

    ForegroundEncoder(Mirror mirror, ActorCodecs codecs) {
        super(mirror, codecs, Level.FOREGROUND);
        Arrays.setAll(tables, unused -> new UpdateTable());
    }

    @Override
    public boolean choose(int acknowledged) {
        int age = menu.choose(acknowledged);
        if (age > 0 && select(age, age + 1)) {
            table = tables[age];
            if (!table.isOf(frames.newest())) {
                packAll(table, null);
            }
            return true;
        }
        table = null;
        int earlier = acknowledged & (acknowledged - 1);
        return earlier != 0
                && select(Integer.numberOfTrailingZeros(acknowledged), Integer.numberOfTrailingZeros(earlier));
    }

    @Override
    public @Nullable CodebookVersion codebook() {
        return null;
    }

    @Override
    public void writeDeltas(BitWriter out, int[] slots, int count) {
        if (table != null) {
            table.write(out, slots, count, plainDelta);
            return;
        }
        prefetchPoses(slots, count);
        for (int at = 0; at < count; at++) {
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
            menu.revise(blocksWorthPackingAll());
        }
    }
}
