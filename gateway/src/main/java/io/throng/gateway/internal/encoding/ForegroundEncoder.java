package io.throng.gateway.internal.encoding;

import io.throng.gateway.internal.learning.Edition;
import io.throng.gateway.internal.mirror.Mirror;
import io.throng.model.Level;
import io.throng.model.internal.bits.BitWriter;
import io.throng.protocol.internal.state.ActorCodecs;
import org.jspecify.annotations.Nullable;

/** Encodes each client's foreground directly, against the newest two frames that it has. Few clients would share an encoding. */
public final class ForegroundEncoder extends ChannelEncoder {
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
}
