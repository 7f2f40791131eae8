package io.throng.testkit.internal.network;

import io.throng.base.internal.bits.ByteSink;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.random.RandomGenerator;

/**
 * Datagrams in flight on any number of paths, each delivered when its time comes. It reuses its buffers, so a steady
 * flow allocates nothing. One thread.
 */
public final class DelayLine {
    private static final ByteSink NOWHERE = (bytes, offset, length) -> {};

    private static final class InFlight {
        long dueNs;
        long order;
        byte[] bytes = {};
        int length;
        ByteSink destination = NOWHERE;
    }

    private final PriorityQueue<InFlight> inFlight = new PriorityQueue<>(
            (a, b) -> a.dueNs == b.dueNs ? Long.compare(a.order, b.order) : Long.compare(a.dueNs, b.dueNs));
    private final ArrayDeque<InFlight> spare = new ArrayDeque<>();
    private final RandomGenerator random;
    private long sent;

    public DelayLine(RandomGenerator random) {
        this.random = random;
    }

    /** The destination gets the datagram at offset 0, in an array that is reused once it returns. */
    public void send(byte[] datagram, int length, Conditions conditions, ByteSink destination, long nowNs) {
        for (int copies = random.nextDouble() < conditions.duplication() ? 2 : 1; copies > 0; copies--) {
            if (random.nextDouble() >= conditions.loss()) {
                long jitterNs = random.nextLong(-conditions.jitterNs(), conditions.jitterNs() + 1);
                InFlight copy = spare.isEmpty() ? new InFlight() : spare.pop();
                if (copy.bytes.length < length) {
                    copy.bytes = new byte[2 * Integer.highestOneBit(length)];
                }
                System.arraycopy(datagram, 0, copy.bytes, 0, length);
                copy.length = length;
                copy.dueNs = nowNs + conditions.delayNs() + jitterNs;
                copy.order = sent++;
                copy.destination = destination;
                inFlight.add(copy);
            }
        }
    }

    public void deliver(long nowNs) {
        while (!inFlight.isEmpty() && inFlight.element().dueNs <= nowNs) {
            InFlight next = inFlight.remove();
            next.destination.accept(next.bytes, 0, next.length);
            next.destination = NOWHERE;
            spare.push(next);
        }
    }
}
