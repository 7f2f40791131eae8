package io.throng.protocol.internal.packet;

import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.sequence.SequenceWindow;

/**
 * What each recent packet carried, so that an acknowledgement or a loss can be traced back to it. When there is no
 * room to remember more, the oldest packet counts as lost.
 */
final class SentPackets {
    private static final int PACKETS = 256;
    private static final int NOTES = 1024;
    private static final int REORDERING = 3;
    /** This many broken split bunches in a row show an overflowing queue, since random loss seldom breaks so many. */
    private static final int BROKEN_BUNCHES = 8;

    private static final long MIN_MARGIN_NS = 50_000_000;
    private static final long PAUSE_MARGIN_NS = 400_000_000;

    // A note records one thing that a packet carried. It is a receipt of the link's user, or, with the SEGMENT flag,
    // the offset and length of a segment of a stream.
    private static final long SEGMENT = Long.MIN_VALUE;
    private static final long BULK = 1L << 62;
    private static final int LENGTH_BITS = 11;

    // Each packet is two longs, so that neighbours share a cache line: when it was sent, and these bit fields.
    private static final int COUNT_SHIFT = 32;
    /** How many packets before this one must also have arrived for its first note to count. */
    private static final int PIECES_SHIFT = 48;

    private static final long ACKNOWLEDGED = 1L << 56;
    /** The packet's size with its headers, in units of {@link #SIZE_UNIT} bytes. */
    private static final int SIZE_SHIFT = 57;

    private static final int SIZE_UNIT = 16;
    /** IP, UDP and the seal. */
    private static final int WRAPPING_BYTES = 48;

    /** The ring of packets and then that of notes. They share an array, since fetching an array's length is a cache miss too. */
    private final long[] rings = new long[2 * PACKETS + NOTES];

    private final PacketLink link;
    private final PacketLink.Peer peer;
    private final Counters counters;
    private int nextNote;
    /** The note after those of the packet that was last acknowledged. On a long path it is far behind the next one. */
    private int nextNoteToHear;
    /** The packet being written. */
    private long next;
    /** Every packet before this is acknowledged or lost. */
    private long unsettled;

    private long newestAcknowledged = -1;
    /** As {@link #newestAcknowledged}, but including packets that were already settled, as keep-alives often are. */
    private long newestHeard = -1;

    private long lastLost = Long.MIN_VALUE;

    // A split bunch is broken if its first piece arrived and a later piece did not. These are how many have broken
    // since a bunch at least as long arrived whole, and the fewest pieces that any of them had before its last.
    private int brokenBunches;
    private int brokenPieces;

    private boolean hasRoundTrip;
    /** Smoothed, and including the time that the other end holds an acknowledgement. */
    private long roundTripNs = 200_000_000;

    private long deviationNs = 25_000_000;

    @Hot
    private final LeastRoundTrip least = new LeastRoundTrip();

    @Hot
    private Congestion congestion;

    SentPackets(PacketLink link, PacketLink.Peer peer, Counters counters, long nowNs) {
        congestion = new Congestion(!peer.isClient(), nowNs);
        this.link = link;
        this.peer = peer;
        this.counters = counters;
    }

    /** Reads the parts of its rings that the next acknowledgement and the next packet need. See {@link Prefetch}. */
    long prefetch() {
        return fields(unsettled)
                + fields(next)
                + fields(newestHeard + 1)
                + rings[noteAt(nextNoteToHear)]
                + rings[noteAt(nextNoteToHear + 6)]
                + rings[noteAt(nextNote)]
                + rings[noteAt(nextNote + 6)];
    }

    /** Starts the record of a packet, and returns its sequence. */
    long begin(long nowNs) {
        while (next - unsettled >= PACKETS) {
            settleOldest();
        }
        rings[at(next)] = nowNs;
        rings[at(next) + 1] = Integer.toUnsignedLong(nextNote);
        return next;
    }

    void end(int bytes) {
        rings[at(next++) + 1] |= (long) ((bytes + WRAPPING_BYTES + SIZE_UNIT / 2) / SIZE_UNIT) << SIZE_SHIFT;
    }

    /** Records that a packet is sent later than it was written. It cannot be overdue before that time. */
    void setSentTime(int truncatedSequence, long timeNs) {
        long sequence = SequenceWindow.expand(truncatedSequence, 16, next);
        if (next - sequence < PACKETS) {
            rings[at(sequence)] = timeNs;
        }
    }

    /** See {@link Congestion}. */
    int pathBytesPerSecond(long nowNs) {
        long first = Math.max(newestHeard + 1, next - PACKETS + 1);
        return congestion.bytesPerSecond(next - first, nowNs - rings[at(first)]);
    }

    boolean wantsPause(long nowNs) {
        return congestion.wantsPause(nowNs);
    }

    void onNewPath(long nowNs) {
        congestion = new Congestion(!peer.isClient(), nowNs);
    }

    long roundTripNs() {
        return hasRoundTrip ? roundTripNs : 0;
    }

    LeastRoundTrip least() {
        return least;
    }

    void noteSegment(boolean isBulk, long offset, int length) {
        note(SEGMENT | (isBulk ? BULK : 0) | offset << LENGTH_BITS | length);
    }

    void note(long receipt) {
        while (nextNote - (int) fields(unsettled) >= NOTES) {
            settleOldest();
        }
        rings[noteAt(nextNote++)] = receipt;
        rings[at(next) + 1] += 1L << COUNT_SHIFT;
    }

    void noteLastPiece(long receipt, int earlierPieces) {
        rings[at(next) + 1] |= (long) earlierPieces << PIECES_SHIFT;
        note(receipt);
    }

    /** @param delayNs how long the other end says that it held the newest acknowledgement */
    void onAcks(int truncatedNewest, int bits, long delayNs, long arrivedNs) {
        long newest = SequenceWindow.expand(truncatedNewest, 16, next);
        if (newest >= next) {
            return;
        }
        newestHeard = Math.max(newestHeard, newest);
        congestion.onHeard(arrivedNs);
        for (int rest = bits & unknownFrom(newest); rest != 0; rest ^= Integer.highestOneBit(rest)) {
            long sequence = newest - (31 - Integer.numberOfLeadingZeros(rest));
            if (sequence >= 0 && next - sequence < PACKETS && !isAcknowledged(sequence)) {
                onAcknowledged(sequence, sequence == newest, delayNs, arrivedNs);
            }
        }
    }

    void detectLosses(long nowNs) {
        while (unsettled < next) {
            if (!isAcknowledged(unsettled) && nowNs - rings[at(unsettled)] < roundTripNs + marginNs()) {
                return;
            }
            settleOldest();
        }
    }

    /**
     * How much later than a round trip the oldest packet's acknowledgement may be. When many packets have followed it and none
     * is acknowledged, the other end has more likely paused than lost them all, and resending would only add to its load.
     */
    private long marginNs() {
        if (newestAcknowledged - unsettled >= REORDERING) {
            return roundTripNs / 8;
        }
        boolean isPause = newestAcknowledged < unsettled && next - unsettled > REORDERING;
        return 4 * deviationNs + (isPause ? PAUSE_MARGIN_NS : MIN_MARGIN_NS);
    }

    /** A mask of the ack bits that may be news: those of unsettled packets, or all if a recent loss may prove false. */
    private int unknownFrom(long newest) {
        long depth = lastLost > newest - Packets.ACK_DEPTH ? Packets.ACK_DEPTH : newest - unsettled + 1;
        return depth >= Packets.ACK_DEPTH ? -1 : depth <= 0 ? 0 : (1 << depth) - 1;
    }

    private void onAcknowledged(long sequence, boolean isNewest, long delayNs, long arrivedNs) {
        rings[at(sequence) + 1] |= ACKNOWLEDGED;
        newestAcknowledged = Math.max(newestAcknowledged, sequence);
        int firstNote = (int) fields(sequence);
        int count = noteCount(sequence);
        nextNoteToHear = firstNote + count;
        if (count > 0) {
            congestion.onArrived((int) (fields(sequence) >>> SIZE_SHIFT) * SIZE_UNIT, sequence < unsettled);
        }
        // An empty packet asks for no acknowledgement, so the time until it gets one says nothing.
        long sentNs = rings[at(sequence)];
        if (isNewest && count > 0) {
            sampleRoundTrip(arrivedNs - sentNs);
            least.add(arrivedNs - sentNs, arrivedNs);
            congestion.onRoundTrip(Math.max(0, arrivedNs - sentNs - delayNs), arrivedNs);
        }
        for (int i = 0; i < count && nextNote - firstNote <= NOTES; i++) {
            long note = rings[noteAt(firstNote + i)];
            if (note < 0) {
                streamOf(note).onAcknowledged(segmentOffset(note), segmentLength(note));
            } else if (i > 0 || hasEarlierPieces(sequence)) {
                peer.onDelivered(note);
            }
        }
    }

    private boolean hasEarlierPieces(long sequence) {
        for (long earlier = sequence - (fields(sequence) >>> PIECES_SHIFT & 0xFF); earlier < sequence; earlier++) {
            if (next - earlier >= PACKETS || !isAcknowledged(earlier)) {
                return false;
            }
        }
        return true;
    }

    private void settleOldest() {
        long sequence = unsettled++;
        checkSplitBunch(sequence);
        if (isAcknowledged(sequence) || noteCount(sequence) == 0) {
            if (!hasEarlierPieces(sequence)) {
                peer.onLost(rings[noteAt((int) fields(sequence))]);
            }
            return;
        }
        counters.add(ProtocolCounter.PACKETS_PRESUMED_LOST);
        lastLost = sequence;
        congestion.onLost();
        for (int i = 0; i < noteCount(sequence); i++) {
            long note = rings[noteAt((int) fields(sequence) + i)];
            if (note < 0) {
                streamOf(note).onLost(segmentOffset(note), segmentLength(note));
            } else {
                peer.onLost(note);
            }
        }
    }

    /** The pieces of a bunch can overflow a short queue each time that they are sent, although that queue never stands. */
    private void checkSplitBunch(long lastPiece) {
        int earlier = (int) (fields(lastPiece) >>> PIECES_SHIFT) & 0xFF;
        if (earlier == 0 || next - (lastPiece - earlier) >= PACKETS) {
            return;
        }
        if (isAcknowledged(lastPiece) && hasEarlierPieces(lastPiece)) {
            brokenBunches = earlier >= brokenPieces ? 0 : brokenBunches;
        } else if (isAcknowledged(lastPiece - earlier)) {
            brokenPieces = brokenBunches == 0 ? earlier : Math.min(brokenPieces, earlier);
            if (++brokenBunches == BROKEN_BUNCHES) {
                brokenBunches = 0;
                congestion.onOverflow();
            }
        }
    }

    private void sampleRoundTrip(long sampleNs) {
        deviationNs = hasRoundTrip ? deviationNs + (Math.abs(sampleNs - roundTripNs) - deviationNs) / 4 : sampleNs / 2;
        roundTripNs = hasRoundTrip ? roundTripNs + (sampleNs - roundTripNs) / 8 : sampleNs;
        hasRoundTrip = true;
    }

    private boolean isAcknowledged(long sequence) {
        return (fields(sequence) & ACKNOWLEDGED) != 0;
    }

    private int noteCount(long sequence) {
        return (int) (fields(sequence) >>> COUNT_SHIFT) & 0xFFFF;
    }

    /** The low 32 bits are the packet's first note. */
    private long fields(long sequence) {
        return rings[at(sequence) + 1];
    }

    private static int at(long sequence) {
        return 2 * ((int) sequence & (PACKETS - 1));
    }

    private static int noteAt(int note) {
        return 2 * PACKETS + (note & (NOTES - 1));
    }

    private ReliableSender streamOf(long note) {
        return (note & BULK) == 0 ? link.reliable() : link.bulk();
    }

    private static long segmentOffset(long note) {
        return (note & ~(SEGMENT | BULK)) >>> LENGTH_BITS;
    }

    private static int segmentLength(long note) {
        return (int) note & ((1 << LENGTH_BITS) - 1);
    }
}
