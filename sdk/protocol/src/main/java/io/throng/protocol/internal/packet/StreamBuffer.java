package io.throng.protocol.internal.packet;

/** A sliding stretch of a byte stream, addressed by stream offset. It grows for a burst and shrinks after it. */
final class StreamBuffer {
    private static final int RESTING_BYTES = 1024;

    private byte[] bytes = {};
    /** The length of the array, which is kept here because the array itself is seldom in the cache. */
    private int capacity;

    private long base;
    private long start;
    private long end;

    void write(long offset, byte[] source, int sourceOffset, int length) {
        int at = reserve(offset, length);
        System.arraycopy(source, sourceOffset, bytes, at, length);
    }

    /** Makes room for a range that the caller will fill, and returns the index of that range in {@link #array}. */
    int reserve(long offset, int length) {
        long newEnd = Math.max(end, offset + length);
        if (newEnd - base > capacity) {
            // Half stays free, so that sliding costs a constant per byte.
            int needed = (int) (newEnd - start);
            moveTo(2 * needed > capacity ? new byte[Math.max(RESTING_BYTES, 2 * needed)] : bytes);
        }
        end = newEnd;
        return index(offset);
    }

    long prefetch() {
        return capacity == 0
                ? 0
                : bytes[Math.min(capacity - 1, index(end))] + bytes[Math.min(capacity - 1, index(end) + 64)];
    }

    /** Forgets everything before {@code offset}. */
    void release(long offset) {
        start = offset;
        if (capacity > 8 * RESTING_BYTES && end - start <= RESTING_BYTES / 2) {
            moveTo(new byte[RESTING_BYTES]);
        } else if (start == end) {
            // An empty buffer starts again, so that small bunches keep to its first cache lines.
            base = start;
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
        capacity = target.length;
        base = start;
    }
}
