package io.throng.testkit.internal.network;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Datagrams in flight on any number of paths, each delivered when its time comes. One thread. */
public final class DelayLine {
    @SuppressWarnings("ArrayRecordComponent")
    private record InFlight(long dueNs, long order, byte[] datagram, Consumer<byte[]> destination) {}

    private final PriorityQueue<InFlight> inFlight =
            new PriorityQueue<>(Comparator.comparingLong(InFlight::dueNs).thenComparingLong(InFlight::order));
    private final RandomGenerator random;
    private long sent;

    public DelayLine(RandomGenerator random) {
        this.random = random;
    }

    public void send(byte[] datagram, int length, Conditions conditions, Consumer<byte[]> destination, long nowNs) {
        for (int copies = random.nextDouble() < conditions.duplication() ? 2 : 1; copies > 0; copies--) {
            if (random.nextDouble() >= conditions.loss()) {
                long jitterNs = random.nextLong(-conditions.jitterNs(), conditions.jitterNs() + 1);
                inFlight.add(new InFlight(
                        nowNs + conditions.delayNs() + jitterNs, sent++, Arrays.copyOf(datagram, length), destination));
            }
        }
    }

    public void deliver(long nowNs) {
        while (!inFlight.isEmpty() && inFlight.element().dueNs <= nowNs) {
            InFlight next = inFlight.remove();
            next.destination.accept(next.datagram);
        }
    }
}
