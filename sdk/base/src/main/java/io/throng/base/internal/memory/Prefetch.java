package io.throng.base.internal.memory;

/**
 * Java has no prefetch instruction, so a {@code prefetch} method reads what is about to be needed and returns a number
 * that means nothing. With thousands of clients each one's state has left the cache by its next tick. Met one by one
 * in the middle of real work, every miss stalls for the whole trip to memory; in a run of plain reads, a dozen overlap.
 */
public final class Prefetch {

    private static final long UNLIKELY = 0x5EED_1E55_C0FF_EE17L;

    @SuppressWarnings("UnusedVariable")
    private static long sink;

    private Prefetch() {}

    /** Keeps the compiler from dropping the reads, without a store that threads would fight over. */
    public static void keep(long read) {
        if (read == UNLIKELY) {
            sink++;
        }
    }
}
