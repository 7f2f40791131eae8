package io.throng.link.internal.batch;

import io.throng.link.internal.sbe.MessageHeaderEncoder;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableArrayBuffer;
import org.agrona.sbe.MessageEncoderFlyweight;

/** SBE messages, one after another, in a buffer that is reused. */
public class Batch {
    final ExpandableArrayBuffer buffer = new ExpandableArrayBuffer(1024);
    final MessageHeaderEncoder header = new MessageHeaderEncoder();
    int length;

    public final int length() {
        return length;
    }

    public final void clear() {
        length = 0;
    }

    public final void append(DirectBuffer source, int offset, int count) {
        buffer.putBytes(length, source, offset, count);
        length += count;
    }

    public final void append(byte[] source, int count) {
        buffer.putBytes(length, source, 0, count);
        length += count;
    }

    /** The backing array, valid up to {@link #length} until the next write. */
    public final byte[] array() {
        return buffer.byteArray();
    }

    final void commit(MessageEncoderFlyweight message) {
        length += MessageHeaderEncoder.ENCODED_LENGTH + message.encodedLength();
    }
}
