package io.throng.protocol.internal.packet;

import io.throng.model.internal.counters.Counter;
import io.throng.model.internal.counters.Counters;
import io.throng.protocol.internal.sequence.SequenceWindow;
import java.util.Arrays;

/**
 * What each recent packet carried, so that an acknowledgement or a loss can be traced back to it. When there is no
 * room to remember more, the oldest packet counts as lost.
 */
final class SentPackets {
    private static final int PACKETS = 256;
    private static final int NOTES = 1024;
    private static final int REORDERING = 3;
    private static final long MIN_MARGIN_NS = 50_000_000;

    // A note is a receipt of the link's user, or a segment of the stream under this flag.
    private static final long SEGMENT = Long.MIN_VALUE;
    private static final int LENGTH_BITS = 11;

    private static final class Sent {
        long atNs;
        int firstNote;
        int notes;
        /** How many packets before this one must also have arrived for its first note to count. */
        int earlierPieces;

        boolean acknowledged;
    }

    private final Sent[] packets = new Sent[PACKETS];
    private final long[] notes = new long[NOTES];
    private final ReliableSender stream;
    private final PacketLink.Peer peer;
    private final Counters counters;
    private int nextNote;
    /** The packet being written. */
    private long next;
    /** Every packet before this is acknowledged or lost. */
    private long unsettled;

    private long newestAcknowledged = -1;
    private long lastLost = Long.MIN_VALUE;
    private boolean hasRoundTrip;
    /** Smoothed, and including the time that the other end holds an acknowledgement. */
    private long roundTripNs = 200_000_000;

    private long deviationNs = 25_000_000;

    SentPackets(ReliableSender stream, PacketLink.Peer peer, Counters counters) {
        this.stream = stream;
        this.peer = peer;
        this.counters = counters;
        Arrays.setAll(packets, unused -> new Sent());
    }

    /** Starts the record of a packet, and returns its sequence. */
    long begin(long nowNs) {
        while (next - unsettled >= PACKETS) {
            settleOldest();
        }
        Sent packet = packet(next);
        packet.atNs = nowNs;
        packet.firstNote = nextNote;
        packet.notes = 0;
        packet.earlierPieces = 0;
        packet.acknowledged = false;
        return next;
    }

    void end() {
        next++;
    }

    void noteSegment(long offset, int length) {
        note(SEGMENT | offset << LENGTH_BITS | length);
    }

    void note(long receipt) {
        while (nextNote - packet(unsettled).firstNote >= NOTES) {
            settleOldest();
        }
        notes[nextNote++ & (NOTES - 1)] = receipt;
        packet(next).notes++;
    }

    void noteLastPiece(long receipt, int earlierPieces) {
        packet(next).earlierPieces = earlierPieces;
        note(receipt);
    }

    void onAcks(int truncatedNewest, int bits, long nowNs) {
        long newest = SequenceWindow.expand(truncatedNewest, 16, next);
        if (newest >= next) {
            return;
        }
        for (int rest = bits & unknownFrom(newest); rest != 0; rest ^= Integer.highestOneBit(rest)) {
            long sequence = newest - (31 - Integer.numberOfLeadingZeros(rest));
            if (sequence >= 0 && next - sequence < PACKETS && !packet(sequence).acknowledged) {
                onAcknowledged(sequence, sequence == newest, nowNs);
            }
        }
    }

    void detectLosses(long nowNs) {
        while (unsettled < next) {
            Sent packet = packet(unsettled);
            long limitNs = roundTripNs
                    + (newestAcknowledged - unsettled >= REORDERING
                            ? roundTripNs / 8
                            : 4 * deviationNs + MIN_MARGIN_NS);
            if (!packet.acknowledged && nowNs - packet.atNs < limitNs) {
                return;
            }
            settleOldest();
        }
    }

    /** The acknowledgement bits worth a look: those of unsettled packets, or all if one given up may yet arrive. */
    private int unknownFrom(long newest) {
        long depth = newest - unsettled + 1 + (lastLost > newest - Packets.ACK_DEPTH ? Packets.ACK_DEPTH : 0);
        return depth >= Packets.ACK_DEPTH ? -1 : depth <= 0 ? 0 : (1 << depth) - 1;
    }

    private void onAcknowledged(long sequence, boolean isNewest, long nowNs) {
        Sent packet = packet(sequence);
        packet.acknowledged = true;
        newestAcknowledged = Math.max(newestAcknowledged, sequence);
        // An empty packet asks for no acknowledgement, so the time until it gets one says nothing.
        if (isNewest && packet.notes > 0) {
            sampleRoundTrip(nowNs - packet.atNs);
        }
        if (nextNote - packet.firstNote > NOTES) {
            return;
        }
        for (int i = 0; i < packet.notes; i++) {
            long note = notes[(packet.firstNote + i) & (NOTES - 1)];
            if (note < 0) {
                stream.onAcknowledged(segmentOffset(note), segmentLength(note));
            } else if (i > 0 || hasEarlierPieces(sequence)) {
                peer.onDelivered(note);
            }
        }
    }

    private boolean hasEarlierPieces(long sequence) {
        for (long earlier = sequence - packet(sequence).earlierPieces; earlier < sequence; earlier++) {
            if (next - earlier >= PACKETS || !packet(earlier).acknowledged) {
                return false;
            }
        }
        return true;
    }

    private void settleOldest() {
        Sent packet = packet(unsettled++);
        if (packet.acknowledged || packet.notes == 0) {
            return;
        }
        counters.add(Counter.PACKETS_LOST);
        lastLost = unsettled - 1;
        for (int i = 0; i < packet.notes; i++) {
            long note = notes[(packet.firstNote + i) & (NOTES - 1)];
            if (note < 0) {
                stream.onLost(segmentOffset(note), segmentLength(note));
            }
        }
    }

    private void sampleRoundTrip(long sampleNs) {
        deviationNs = hasRoundTrip ? deviationNs + (Math.abs(sampleNs - roundTripNs) - deviationNs) / 4 : sampleNs / 2;
        roundTripNs = hasRoundTrip ? roundTripNs + (sampleNs - roundTripNs) / 8 : sampleNs;
        hasRoundTrip = true;
    }

    private Sent packet(long sequence) {
        return packets[(int) sequence & (PACKETS - 1)];
    }

    private static long segmentOffset(long note) {
        return (note & ~SEGMENT) >>> LENGTH_BITS;
    }

    private static int segmentLength(long note) {
        return (int) note & ((1 << LENGTH_BITS) - 1);
    }
}
