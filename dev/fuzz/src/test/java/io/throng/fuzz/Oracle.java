package io.throng.fuzz;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;

/** Runs inputs through a target, and fails one that throws or allocates more than its length allows. */
record Oracle(Target target, long fixedBytes, int bytesPerByte) {
    private static final int TRIES = 5;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    Oracle {
        check(THREADS.isThreadAllocatedMemoryEnabled(), "this JVM does not count what a thread allocates");
    }

    static void check(boolean condition, String problem) {
        if (!condition) {
            throw new AssertionError(problem);
        }
    }

    void verify(byte[] input) {
        long limit = fixedBytes + (long) bytesPerByte * input.length;
        // Loading classes and linking calls also allocate on this thread, but only once, so retry before failing.
        long bytes = allocatedBy(input);
        for (int tries = 1; bytes > limit && tries < TRIES; tries++) {
            bytes = allocatedBy(input);
        }
        check(bytes <= limit, input.length + " bytes of input allocated " + bytes + ", over the limit of " + limit);
    }

    private long allocatedBy(byte[] input) {
        Consumer<byte[]> decoder = target.prepare();
        long before = THREADS.getCurrentThreadAllocatedBytes();
        decoder.accept(input);
        return THREADS.getCurrentThreadAllocatedBytes() - before;
    }
}
