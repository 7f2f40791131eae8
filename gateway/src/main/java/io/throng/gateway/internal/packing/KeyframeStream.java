package io.throng.gateway.internal.packing;

import io.throng.base.internal.bits.BitWriter;
import io.throng.gateway.internal.encoding.PageEncoding;
import io.throng.protocol.internal.events.Events;
import io.throng.protocol.internal.packet.PacketWriter;
import io.throng.protocol.internal.packet.ReliableSender;

/**
 * Sends keyframes over the bulk stream, a little on each pass. A keyframe is several times the size of a delta, and on a narrow path
 * it would delay the next few foreground frames if it were sent all at once.
 */
final class KeyframeStream {
    private final ReliableSender bulk;

    /** The offset in the stream after the last keyframe. */
    private long end;

    KeyframeStream(ReliableSender bulk) {
        this.bulk = bulk;
    }

    /** Starts a keyframe, unless it would have to wait behind something else in the stream. */
    boolean tryAdd(int page, PageEncoding keyframe, BitWriter scratch) {
        if (bulk.unsentBytes() > 0) {
            return false;
        }
        BitWriter bunch = keyframe.bunch(page, keyframe.tick(), scratch);
        scratch.clear().writeVarint(keyframe.tick());
        scratch.writeBytes(bunch.array(), 0, bunch.byteLength());
        bulk.addKind(Events.KEYFRAME, scratch.array(), 0, scratch.byteLength());
        end = bulk.end();
        return true;
    }

    /** How much of the last keyframe has yet to be sent for the first time. */
    int unsentBytes() {
        return (int) Math.max(0, end - (bulk.end() - bulk.unsentBytes()));
    }

    /**
     * Writes the keyframe's lost and unsent bytes. If a codebook or a transfer has been queued behind it, their writer sends these
     * bytes instead.
     */
    void write(PacketWriter out, Budget budget) {
        if (bulk.end() == end) {
            budget.onBackground(out.writeBulk(budget.roomForBackground(out), false));
        }
    }
}
