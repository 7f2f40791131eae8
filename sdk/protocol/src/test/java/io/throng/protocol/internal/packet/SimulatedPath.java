package io.throng.protocol.internal.packet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;

/**
 * A sender that obeys a {@link Congestion}, a path, and a receiver that acknowledges on its own tick. Time moves by the
 * millisecond. A test sets the fields, and may change them between runs.
 */
final class SimulatedPath {
    private static final long MS = 1_000_000;
    private static final int MAX_PACKET_BYTES = 1248;
    private static final int PLAN_MS = 250;

    /**
     * What one run saw.
     *
     * @param passedKbps what got through the bottleneck
     * @param leastLimitKbps infinite if there never was a limit
     */
    record Seen(double sentKbps, double passedKbps, double meanQueueMs, double dropShare, double leastLimitKbps) {}

    private record Arrival(double atMs, int sequence, BitSet acknowledged, int heldMs) {}

    private record Packet(int sentMs, int bytes) {}

    /** What the sender would send with no limit. */
    double demandKbps = 144;
    /** If there are any, it sends the first of these that is within the limit, chosen four times a second. */
    double[] stepsKbps = {};

    int passMs = 33;
    double bottleneckKbps = 1e6;
    int queueMs = 100;
    /** Whether the bottleneck is a policer, which drops what a queue would hold. */
    boolean isPoliced;

    int delayMs = 20;
    int jitterMs;
    double loss;
    /** The mean length of a run of losses, or 0 for independent losses. */
    int burst;

    boolean senderPauses;
    boolean receiverPauses;

    private final SplittableRandom random;
    private final boolean reportsAckDelay;
    private final Congestion congestion;
    private final List<Packet> sent = new ArrayList<>();
    private final BitSet received = new BitSet();
    private final BitSet acknowledged = new BitSet();
    private final Queue<Arrival> packets = new PriorityQueue<>(Comparator.comparingDouble(Arrival::atMs));
    private final Queue<Arrival> acks = new PriorityQueue<>(Comparator.comparingDouble(Arrival::atMs));
    private final boolean[] isLosing = new boolean[2];
    private int nowMs;
    private int nextPassMs;
    private int lastPassMs;
    private int nextAckMs;
    private int newestReceivedMs;
    private int senderWakesMs;
    private int receiverWakesMs;
    private int nextPlanMs;
    private double plannedKbps;
    private double tokens;
    private double freeAtMs;
    private int newestHeard = -1;
    private int unsettled;
    private double smoothedRttMs = 200;

    private double sentBytes;
    private double passedBytes;
    private double queuedMs;
    private int passed;
    private int dropped;

    /** @param reportsAckDelay whether the receiver says how long it held an acknowledgement, as a client does and a gateway does not */
    SimulatedPath(long seed, boolean reportsAckDelay) {
        this.reportsAckDelay = reportsAckDelay;
        congestion = new Congestion(reportsAckDelay, 0);
        random = new SplittableRandom(seed);
        nextAckMs = random.nextInt(passMs);
    }

    Seen run(double seconds) {
        sentBytes = passedBytes = queuedMs = passed = dropped = 0;
        double leastLimit = Double.POSITIVE_INFINITY;
        for (int endMs = nowMs + (int) (seconds * 1000); nowMs < endMs; nowMs++) {
            senderWakesMs = wakesMs(senderPauses, senderWakesMs);
            receiverWakesMs = wakesMs(receiverPauses, receiverWakesMs);
            if (nowMs >= receiverWakesMs) {
                runReceiver();
            }
            if (nowMs >= senderWakesMs) {
                runSender();
                leastLimit = Math.min(leastLimit, limitKbps());
            }
        }
        return new Seen(
                sentBytes / 125 / seconds,
                passedBytes / 125 / seconds,
                queuedMs / passed,
                (double) dropped / (dropped + passed),
                leastLimit);
    }

    double limitKbps() {
        int inFlight = sent.size() - 1 - newestHeard;
        long waitedNs = inFlight == 0 ? 0 : (nowMs - sent.get(newestHeard + 1).sentMs) * MS;
        int limit = congestion.bytesPerSecond(inFlight, waitedNs);
        return limit == Congestion.UNLIMITED ? Double.POSITIVE_INFINITY : limit / 125.0;
    }

    /** A pause lasts 100 to 300 ms, and comes about once a second. */
    private int wakesMs(boolean pauses, int wakesMs) {
        return pauses && nowMs > wakesMs + 100 && random.nextInt(700) == 0 ? nowMs + random.nextInt(100, 301) : wakesMs;
    }

    private void runReceiver() {
        while (!packets.isEmpty() && packets.element().atMs <= nowMs) {
            Arrival packet = packets.remove();
            newestReceivedMs = packet.sequence >= received.length() ? nowMs : newestReceivedMs;
            received.set(packet.sequence);
        }
        if (nowMs >= nextAckMs && !received.isEmpty()) {
            nextAckMs = nowMs + passMs + random.nextInt(-1, 2);
            int newest = received.length() - 1;
            BitSet window = received.get(Math.max(0, newest - Packets.ACK_DEPTH + 1), newest + 1);
            carry(acks, 1, new Arrival(nowMs, newest, window, nowMs - newestReceivedMs));
        }
    }

    private void runSender() {
        while (!acks.isEmpty() && acks.element().atMs <= nowMs) {
            onAck(acks.remove());
        }
        if (nowMs < nextPassMs) {
            return;
        }
        for (; unsettled < sent.size() && isSettled(unsettled); unsettled++) {
            if (!acknowledged.get(unsettled)) {
                congestion.onLost();
            }
        }
        if (stepsKbps.length == 0 || nowMs >= nextPlanMs) {
            nextPlanMs = nowMs + PLAN_MS;
            plannedKbps = plan(Math.min(demandKbps, limitKbps()));
        }
        tokens += plannedKbps / 8 * Math.min(nowMs - lastPassMs, passMs + 1) * random.nextDouble(0.8, 1.2);
        while (tokens > 100) {
            int bytes = (int) Math.min(tokens, MAX_PACKET_BYTES);
            tokens -= bytes;
            send(bytes);
        }
        lastPassMs = nowMs;
        nextPassMs = nowMs + passMs + random.nextInt(-1, 2);
    }

    private double plan(double allowedKbps) {
        for (double step : stepsKbps) {
            if (step <= allowedKbps) {
                return step;
            }
        }
        return allowedKbps;
    }

    private boolean isSettled(int sequence) {
        double marginMs = newestHeard - sequence >= 3 ? smoothedRttMs / 8 : 100;
        return acknowledged.get(sequence) || nowMs - sent.get(sequence).sentMs > smoothedRttMs + marginMs;
    }

    private void onAck(Arrival ack) {
        congestion.onHeard(nowMs * MS);
        newestHeard = Math.max(newestHeard, ack.sequence);
        int first = Math.max(0, ack.sequence - Packets.ACK_DEPTH + 1);
        ack.acknowledged.stream().map(bit -> first + bit).forEach(sequence -> {
            if (!acknowledged.get(sequence)) {
                acknowledged.set(sequence);
                congestion.onArrived(sent.get(sequence).bytes, sequence < unsettled);
                if (sequence == ack.sequence) {
                    int rttMs = nowMs - sent.get(sequence).sentMs;
                    smoothedRttMs += (rttMs - smoothedRttMs) / 8;
                    congestion.onRoundTrip((rttMs - (reportsAckDelay ? ack.heldMs : 0)) * MS, nowMs * MS);
                }
            }
        });
    }

    private void send(int bytes) {
        sent.add(new Packet(nowMs, bytes));
        sentBytes += bytes;
        double waitMs = Math.max(0, freeAtMs - nowMs);
        if (waitMs > queueMs) {
            dropped++;
            return;
        }
        freeAtMs = nowMs + waitMs + bytes * 8 / bottleneckKbps;
        passed++;
        passedBytes += bytes;
        queuedMs += waitMs;
        carry(packets, 0, new Arrival(isPoliced ? nowMs : freeAtMs, sent.size() - 1, new BitSet(), 0));
    }

    private void carry(Queue<Arrival> to, int direction, Arrival leaving) {
        double chance = burst == 0 ? loss : isLosing[direction] ? 1 - 1.0 / burst : loss / (1 - loss) / burst;
        isLosing[direction] = random.nextDouble() < chance;
        if (!isLosing[direction]) {
            double atMs = leaving.atMs + delayMs + random.nextInt(-jitterMs, jitterMs + 1);
            to.add(new Arrival(atMs, leaving.sequence, leaving.acknowledged, leaving.heldMs));
        }
    }
}
