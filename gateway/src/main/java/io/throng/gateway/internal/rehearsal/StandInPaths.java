package io.throng.gateway.internal.rehearsal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.random.RandomGenerator;

/**
 * The simulated network paths to a rehearsal's clients. They have delay, jitter, loss and bottlenecks, as real paths do, because the
 * JIT leaves out a branch that it has never seen taken, and must recompile the method when that branch is first needed.
 */
final class StandInPaths {
    private static final long MS = 1_000_000;
    private static final long DELAY_STEP_NS = 50 * MS;
    private static final int DELAYS = 4;
    private static final int LOSE_ONE_IN = 24;
    private static final int NARROW_ONE_IN = 8;
    private static final long NARROW_NS_PER_BYTE = 50_000;
    private static final long QUEUE_NS = 150 * MS;

    @SuppressWarnings("ArrayRecordComponent")
    private record Arrival(long atNs, StandInClient client, byte[] datagram) {}

    private final Queue<Arrival> arrivals = new PriorityQueue<>(Comparator.comparingLong(Arrival::atNs));
    private final RandomGenerator random;

    /** By path, the time at which its bottleneck's queue will be empty. */
    private final long[] freeAtNs;

    StandInPaths(int count, RandomGenerator random) {
        this.random = random;
        freeAtNs = new long[count];
    }

    void send(int path, StandInClient client, byte[] datagram, int length, long nowNs) {
        if (freeAtNs[path] - nowNs <= QUEUE_NS && random.nextInt(LOSE_ONE_IN) != 0) {
            freeAtNs[path] =
                    Math.max(nowNs, freeAtNs[path]) + (path % NARROW_ONE_IN == 0 ? length * NARROW_NS_PER_BYTE : 0);
            long delayNs = path % DELAYS * DELAY_STEP_NS;
            arrivals.add(new Arrival(
                    freeAtNs[path] + delayNs + random.nextLong(1 + delayNs / 2),
                    client,
                    Arrays.copyOf(datagram, length)));
        }
    }

    void deliver(long nowNs) {
        while (!arrivals.isEmpty() && arrivals.element().atNs <= nowNs) {
            Arrival arrival = arrivals.remove();
            arrival.client.onDatagram(arrival.datagram, arrival.datagram.length, nowNs);
        }
    }
}
