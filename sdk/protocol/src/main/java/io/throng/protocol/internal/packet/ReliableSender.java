package io.throng.protocol.internal.packet;

import static io.throng.base.internal.memory.Hot.Job.SENDING;

import io.throng.base.internal.bits.ByteSink;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.internal.values.Shape;

/** The sending end of a reliable ordered stream of bunches. Each is a varint length and its bytes. */
public final class ReliableSender implements ByteSink {
    /** How far past the first unacknowledged byte it sends, which bounds what a receiver has to hold. */
    static final int WINDOW_BYTES = 256 * 1024;

    private static final byte[] NOTHING = {};

    private final StreamBuffer buffer = new StreamBuffer();

    @Hot(SENDING)
    private final RangeSet lost = new RangeSet();

    private final RangeSet acknowledgedAhead = new RangeSet();

    // One range of the stream may lie in an array that other senders share. The buffer holds all the other bytes, and
    // leaves no gap for that range.
    private byte[] shared = NOTHING;
    private long sharedStart;
    private long earlierSharedBytes;

    private long acknowledged;
    private long sent;
    private long end;

    ReliableSender() {}

    /** Appends a bunch. The caller bounds the buffer, by watching {@link #bufferedBytes}. */
    @Override
    public void accept(byte[] bunch, int offset, int length) {
        addKind(-1, bunch, offset, length);
    }

    /** Appends a bunch that is one byte of {@code kind}, unless that is negative, and then {@code body}. */
    public void addKind(int kind, byte[] body, int offset, int length) {
        int total = kind < 0 ? length : length + 1;
        if (total > Packets.MAX_EVENT_BYTES) {
            throw new IllegalArgumentException("a bunch of " + total + " bytes is too large");
        }
        int lengthBytes = (Shape.bitsFor(total | 1) + 6) / 7;
        int at = buffer.reserve(inBuffer(end), lengthBytes + total);
        byte[] bytes = buffer.array();
        for (int rest = total, left = lengthBytes; left > 0; rest >>>= 7) {
            bytes[at++] = (byte) (--left > 0 ? rest | 0x80 : rest);
        }
        if (kind >= 0) {
            bytes[at++] = (byte) kind;
        }
        System.arraycopy(body, offset, bytes, at, length);
        end += lengthBytes + total;
    }

    /**
     * Appends bunches, each already preceded by its length, without copying them, so that thousands of senders can
     * share one array. The array must never change. It is copied after all if the previous shared array is still
     * unacknowledged.
     */
    public void addShared(byte[] bunches) {
        if (shared.length > 0) {
            int at = buffer.reserve(inBuffer(end), bunches.length);
            System.arraycopy(bunches, 0, buffer.array(), at, bunches.length);
        } else {
            shared = bunches;
            sharedStart = end;
        }
        end += bunches.length;
    }

    /** Reads where the next bunch goes. See {@link Prefetch}. */
    public long prefetch() {
        return buffer.prefetch();
    }

    /** The offset after the last bunch added. */
    public long end() {
        return end;
    }

    /** The receiver has handled every bunch before this offset. */
    public long acknowledged() {
        return acknowledged;
    }

    public long bufferedBytes() {
        return end - acknowledged;
    }

    public long unsentBytes() {
        return end - sent;
    }

    /** Whether anything can be sent now. */
    public boolean isReady() {
        return nextLength() > 0;
    }

    long nextOffset() {
        return lost.count() > 0 ? lost.firstStart() : sent;
    }

    int nextLength() {
        return (int)
                (lost.count() > 0
                        ? lost.firstEnd() - lost.firstStart()
                        : Math.min(end, acknowledged + WINDOW_BYTES) - sent);
    }

    /** Copies out the first {@code length} of the next bytes to send. */
    void take(int length, byte[] packet, int packetOffset) {
        long offset = nextOffset();
        int before = (int) Math.max(0, Math.min(length, sharedStart - offset));
        int inShared = (int) Math.max(0, Math.min(length - before, sharedStart + shared.length - (offset + before)));
        copyOwn(offset, before, packet, packetOffset);
        if (inShared > 0) {
            System.arraycopy(shared, (int) (offset + before - sharedStart), packet, packetOffset + before, inShared);
        }
        copyOwn(offset + before + inShared, length - before - inShared, packet, packetOffset + before + inShared);
        if (lost.count() > 0) {
            lost.removeBelow(offset + length);
        } else {
            sent += length;
        }
    }

    void onAcknowledged(long offset, int length) {
        if (offset + length > acknowledged) {
            acknowledged = acknowledgedAhead.addAndTakeFrom(acknowledged, offset, offset + length);
            lost.removeBelow(acknowledged);
            buffer.release(inBuffer(acknowledged));
            if (acknowledged >= sharedStart + shared.length) {
                earlierSharedBytes += shared.length;
                shared = NOTHING;
            }
        }
    }

    void onLost(long offset, int length) {
        if (offset + length > acknowledged) {
            lost.add(Math.max(offset, acknowledged), offset + length);
        }
    }

    private void copyOwn(long offset, int length, byte[] packet, int packetOffset) {
        if (length > 0) {
            System.arraycopy(buffer.array(), buffer.index(inBuffer(offset)), packet, packetOffset, length);
        }
    }

    /**
     * Converts an offset of the stream to the buffer's. An offset in the shared range gives the first byte after it.
     */
    private long inBuffer(long offset) {
        return offset - earlierSharedBytes - Math.max(0, Math.min(shared.length, offset - sharedStart));
    }
}
