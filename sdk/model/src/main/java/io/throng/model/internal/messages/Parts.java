package io.throng.model.internal.messages;

import io.throng.model.internal.bits.BitReader;
import io.throng.model.internal.bits.BitWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries something too large for one bunch as a run of them, each starting with a byte that is 1 if it is the last. */
public final class Parts {
    private static final int MAX_BYTES = 4 << 20;

    private BitWriter joined = new BitWriter();

    public static void split(byte[] whole, int partBytes, Consumer<byte[]> sink) {
        for (int at = 0; at < whole.length; at += partBytes) {
            byte[] part = new byte[1 + Math.min(partBytes, whole.length - at)];
            part[0] = (byte) (at + partBytes >= whole.length ? 1 : 0);
            System.arraycopy(whole, at, part, 1, part.length - 1);
            sink.accept(part);
        }
    }

    /** Takes the next part, and after the last returns the whole. */
    public @Nullable BitReader add(BitReader part) {
        boolean isLast = part.readInt(8) != 0;
        part.drainTo(joined::writeBytes);
        BitReader.below(joined.byteLength(), MAX_BYTES, "the size of a run of parts");
        if (!isLast) {
            return null;
        }
        BitReader whole = new BitReader().wrap(joined.array(), 0, joined.byteLength());
        joined = new BitWriter();
        return whole;
    }
}
