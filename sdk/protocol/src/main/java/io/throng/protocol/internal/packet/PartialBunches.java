package io.throng.protocol.internal.packet;

import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import java.util.Arrays;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Puts large unreliable bunches together again. It holds a few at once, and gives up on the oldest. */
final class PartialBunches {
    private static final int MAX_UNFINISHED = 8;

    /** By the sequence of the packet that holds the first piece. */
    private final TreeMap<Long, byte[][]> unfinished = new TreeMap<>();

    private long abandonedUpTo = -1;

    /** Whether a piece of this bunch can be used. One that cannot must not be acknowledged. */
    boolean accepts(long firstSequence, int index, int count) {
        byte[][] pieces = unfinished.get(firstSequence);
        if (index >= count || count > Packets.MAX_PARTIALS || (pieces != null && pieces.length != count)) {
            throw new MalformedException("a partial bunch claims to be piece " + index + " of " + count);
        }
        return firstSequence > abandonedUpTo;
    }

    /** Stores a piece, and returns the bunch if that was its last. */
    byte @Nullable [] add(long firstSequence, int index, int count, byte[] piece) {
        byte[][] pieces = unfinished.computeIfAbsent(firstSequence, unused -> new byte[count][]);
        pieces[index] = piece;
        if (Arrays.asList(pieces).contains(null)) {
            if (unfinished.size() > MAX_UNFINISHED) {
                abandonedUpTo = unfinished.pollFirstEntry().getKey();
            }
            return null;
        }
        unfinished.remove(firstSequence);
        var whole = new BitWriter();
        for (byte[] part : pieces) {
            whole.writeBytes(part, 0, part.length);
        }
        return whole.toBytes();
    }
}
