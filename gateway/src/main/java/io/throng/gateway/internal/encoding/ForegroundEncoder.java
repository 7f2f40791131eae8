package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.mirror.Frames;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodecs;
import org.jspecify.annotations.Nullable;

/**
 * Encodes each client's foreground against the newest two frames that it has, whichever those are. Where the last frame shows
 * that enough clients have the same two consecutive ones, it is cheaper to encode every actor once for them all.
 */
public final class ForegroundEncoder extends ChannelEncoder {
    /** A table pays for itself once it is asked for one group for every so many actors in the world. */
    private static final int ACTORS_PER_GROUP = 100;

    // By how far back the newer of two consecutive frames is.
    private final long[][] tables = new long[Frames.HISTORY][0];
    private final int[] uses = new int[Frames.HISTORY];
    private int popular;
    private int made;

    ForegroundEncoder(Mirror mirror, ActorCodecs codecs) {
        super(mirror, codecs, Level.FOREGROUND);
    }

    @Override
    public boolean choose(int acknowledged) {
        int earlier = acknowledged & (acknowledged - 1);
        return earlier != 0
                && select(Integer.numberOfTrailingZeros(acknowledged), Integer.numberOfTrailingZeros(earlier));
    }

    @Override
    public @Nullable Edition edition() {
        return null;
    }

    @Override
    public boolean gather(int[] slots, int firstChannel, long channels, long[] codes) {
        int back = newerBack();
        if (channels != 0 && olderBack() == back + 1) {
            uses[back]++;
            if ((popular >>> back & 1) != 0) {
                tables[back] = (made >>> back & 1) != 0 ? tables[back] : packAll(tables[back], null);
                made |= 1 << back;
                return gatherFrom(tables[back], slots, firstChannel, channels, codes);
            }
        }
        boolean isWhole = true;
        int count = 0;
        for (long rest = channels; rest != 0; rest &= rest - 1) {
            long code = pack(slots[firstChannel + Long.numberOfTrailingZeros(rest)], null);
            codes[count++] = code;
            isWhole &= code != 0;
        }
        return isWhole;
    }

    @Override
    public void writeDelta(BitWriter out, int slot) {
        encodeDelta(out, slot, null);
    }

    @Override
    public void writeAbsolute(BitWriter out, int slot) {
        encodeAbsolute(out, slot);
    }

    @Override
    void onPass() {
        super.onPass();
        if (frames.isFresh()) {
            made = 0;
            popular = 0;
            for (int back = 0; back < uses.length; back++) {
                popular |= uses[back] * ACTORS_PER_GROUP > mirror.slotLimit() ? 1 << back : 0;
                uses[back] = 0;
            }
        }
    }
}
