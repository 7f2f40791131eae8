package io.throng.gateway.internal.session;

import io.throng.gateway.internal.plan.SendPlan;
import io.throng.protocol.internal.packet.Packets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import java.util.function.ToIntBiFunction;

/**
 * Spreads the packets of a large bunch over several send passes, on a narrow path. Sent together, they could overflow the path's queue
 * every time, and the bunch would never arrive. The pacer holds no more than the budget's debt, which is about one bunch.
 */
final class Pacer {
    /** The longest queue that the pacer lets form on the path. The limit is higher if the passes are far apart. */
    private static final long QUEUE_NS = 60_000_000;

    private static final long FAR_AHEAD_NS = 3_600_000_000_000L;

    private static final int OVERHEAD_BYTES = SendPlan.DATAGRAM_BYTES - Packets.MAX_BYTES;

    private final ToIntBiFunction<byte[], Integer> transport;
    private final ObjLongConsumer<byte[]> sentTimes;
    private final ArrayDeque<byte[]> held = new ArrayDeque<>(0);
    private int bytesPerSecond;
    private double queuedBytes;
    private double limitBytes;
    private long releasedNs;

    /**
     * @param transport sends the given length of a packet, and returns the bytes that it takes on the wire
     * @param sentTimes is told a held packet's send time: first one far ahead, so that it is not taken for lost, and then the true one
     */
    Pacer(ToIntBiFunction<byte[], Integer> transport, ObjLongConsumer<byte[]> sentTimes, long nowNs) {
        this.sentTimes = sentTimes;
        this.transport = transport;
        releasedNs = nowNs;
    }

    /** Starts a pass, and sends what the path now has room for. */
    void release(int pathBytesPerSecond, long nowNs) {
        // Held packets go at no less than the rate at which they were written. At a lower rate they could delay the
        // foreground for long.
        bytesPerSecond = held.isEmpty() ? pathBytesPerSecond : Math.max(bytesPerSecond, pathBytesPerSecond);
        long sinceNs = nowNs - releasedNs;
        releasedNs = nowNs;
        limitBytes = bytesPerSecond * (Math.max(QUEUE_NS, sinceNs * 3 / 2) / 1e9);
        queuedBytes = Math.min(queuedBytes, limitBytes + SendPlan.DATAGRAM_BYTES);
        queuedBytes = Math.max(0, queuedBytes - bytesPerSecond * (sinceNs / 1e9));
        while (!held.isEmpty() && queuedBytes <= limitBytes) {
            byte[] packet = held.remove();
            sentTimes.accept(packet, nowNs);
            queuedBytes += transport.applyAsInt(packet, packet.length);
        }
    }

    /** Sends a packet or holds a copy. Returns the bytes that the packet takes on the wire. */
    int send(byte[] packet, int length) {
        if (queuedBytes > limitBytes) {
            held.add(Arrays.copyOf(packet, length));
            sentTimes.accept(packet, releasedNs + FAR_AHEAD_NS);
            return length + OVERHEAD_BYTES;
        }
        int wireBytes = transport.applyAsInt(packet, length);
        queuedBytes += wireBytes;
        return wireBytes;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }
}
