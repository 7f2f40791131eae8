package io.throng.protocol.internal.packet;

/** A sliding stretch of a byte stream, addressed by stream offset. It grows for a burst and shrinks after it. */
final class StreamBuffer {
    private static final int RESTING_BYTES = 1024;

    private byte[] bytes = {};
    private long base;
    private long start;
    private long end;

    void write(long offset, byte[] source, int sourceOffset, int length) {
        long newEnd = Math.max(end, offset + length);
        if (newEnd - base > bytes.length) {
            // Half stays free, so that sliding costs a constant per byte.
            int needed = (int) (newEnd - start);
            moveTo(2 * needed > bytes.length ? new byte[Math.max(RESTING_BYTES, 2 * needed)] : bytes);
        }
        System.arraycopy(source, sourceOffset, bytes, index(offset), length);
        end = newEnd;
    }

    /** Forgets everything before {@code offset}. */
    void release(long offset) {
        start = offset;
        if (bytes.length > 8 * RESTING_BYTES && end - start <= RESTING_BYTES / 2) {
            moveTo(new byte[RESTING_BYTES]);
        }
    }

    /** Valid until the next write or release. */
    byte[] array() {
        return bytes;
    }

    int index(long offset) {
        return (int) (offset - base);
    }

    private void moveTo(byte[] target) {
        System.arraycopy(bytes, index(start), target, 0, (int) (end - start));
        bytes = target;
        base = start;
    }
}
