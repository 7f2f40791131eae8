package io.throng.protocol.internal.packet;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.MalformedException;
import io.throng.protocol.internal.sequence.SequenceWindow;
import java.util.function.Consumer;

/** The receiving end of a reliable ordered stream: it puts segments together and hands on whole bunches. */
final class ReliableReceiver {
    private static final int MAX_GAPS = 512;

    private final StreamBuffer buffer = new StreamBuffer();
    private final RangeSet receivedAhead = new RangeSet();
    private final BitReader reader = new BitReader();
    private final int maxBunchBytes;
    private long received;
    private long delivered;

    /** The buffer grows only as bytes arrive, whatever length a bunch declares. */
    ReliableReceiver(int maxBunchBytes) {
        this.maxBunchBytes = maxBunchBytes;
    }

    /** Stores a segment, or returns false if there is no room for it. */
    boolean add(int truncatedOffset, byte[] packet, int packetOffset, int length) {
        long offset = SequenceWindow.expand(truncatedOffset, Packets.OFFSET_BYTES * 8, received);
        long end = offset + length;
        if (end <= received) {
            return true;
        }
        if (end > received + ReliableSender.WINDOW_BYTES || (offset > received && receivedAhead.count() >= MAX_GAPS)) {
            return false;
        }
        int known = (int) Math.max(0, received - offset);
        buffer.write(offset + known, packet, packetOffset + known, length - known);
        received = receivedAhead.addAndTakeFrom(received, offset, end);
        return true;
    }

    /** The bytes that have arrived of a bunch that is not yet whole. */
    long heldBytes() {
        return received - delivered;
    }

    /** Hands on every bunch that is now whole. */
    void deliver(Consumer<BitReader> bunches) {
        while (true) {
            int available = (int) (received - delivered);
            int start = buffer.index(delivered);
            int prefix = 0;
            int length = 0;
            boolean more = true;
            for (; more && prefix < available; prefix++) {
                int next = buffer.array()[start + prefix];
                length |= (next & 0x7F) << (7 * prefix);
                more = next < 0;
                if (length > maxBunchBytes || (more && prefix == 3)) {
                    throw new MalformedException("a reliable bunch is larger than " + maxBunchBytes + " bytes");
                }
            }
            if (more || prefix + length > available) {
                buffer.release(delivered);
                return;
            }
            delivered += prefix + length;
            bunches.accept(reader.wrap(buffer.array(), start + prefix, length));
        }
    }
}
