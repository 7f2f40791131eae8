package io.throng.gateway.internal.view;

/**
 * Estimates how many bytes of other clients' multicasts wait unsent in one client's stream. It counts them in two batches, and forgets the
 * older batch once all of that has been sent, so it needs no record of each call.
 */
final class RelayBacklog {
    // The bytes of each batch, and the offset in the stream at which the batch ends.
    private long olderBytes;
    private long olderEnd;
    private long newerBytes;
    private long newerEnd;

    /**
     * Counts a call that is about to be queued, or returns false if more than {@code limit} bytes are already waiting.
     *
     * @param sent the offset up to which the stream has been sent
     * @param end the offset at which the stream ends
     */
    boolean take(int bytes, long sent, long end, long limit) {
        if (sent >= olderEnd) {
            olderBytes = newerBytes;
            olderEnd = newerEnd;
            newerBytes = 0;
        }
        if (Math.min(olderBytes, Math.max(0, olderEnd - sent)) + newerBytes > limit) {
            return false;
        }
        newerBytes += bytes;
        newerEnd = end + bytes;
        return true;
    }
}
