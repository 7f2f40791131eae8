package io.throng.base.internal.memory;

/**
 * Java has no prefetch instruction, so a {@code prefetch} method reads what is about to be needed and returns a number that means
 * nothing. With thousands of clients each one's state has left the cache by its next tick. A cache miss in the middle of real work
 * stalls for a whole trip to memory, but in a run of plain reads about a dozen misses overlap.
 */
public final class Prefetch {

    private static final long UNLIKELY = 0x5EED_1E55_C0FF_EE17L;

    @SuppressWarnings("UnusedVariable")
    private static long sink;

    private Prefetch() {}

    /** Keeps the compiler from dropping the reads, without a store that threads would contend for. */
    public static void keep(long read) {
        if (read == UNLIKELY) {
            sink++;
        }
    }
}
