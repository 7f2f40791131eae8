package io.throng.gateway.internal.session;

import io.throng.gateway.internal.plan.SendPlan;
import io.throng.protocol.internal.packet.Packets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import java.util.function.ToIntBiFunction;

/**
 * Spreads the packets of a large bunch over several send passes, on a narrow path. Sent together they could overflow the path's
 * queue every time, and the bunch would never arrive. It holds no more than the budget's debt, which is about one bunch.
 */
final class Pacer {
    /** How long a queue it lets form on the path, unless the passes are further apart than this. */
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
     * @param transport sends so many bytes of a packet, and returns what they take on the wire
     * @param sentTimes is told when a held packet goes: first a time far ahead, and then the true one
     */
    Pacer(ToIntBiFunction<byte[], Integer> transport, ObjLongConsumer<byte[]> sentTimes, long nowNs) {
        this.sentTimes = sentTimes;
        this.transport = transport;
        releasedNs = nowNs;
    }

    /** Starts a pass, and sends what the path now has room for. */
    void release(int pathBytesPerSecond, long nowNs) {
        // What is held goes at the rate that admitted it. At a lower one it could hold up the foreground for long.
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

    /** Sends a packet or holds it, and returns what it takes on the wire. */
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
