package io.throng.protocol.internal.packet;

import static io.throng.base.internal.memory.Hot.Job.RECEIVING;
import static io.throng.base.internal.memory.Hot.Job.SENDING;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.base.internal.bits.BitReader;
import io.throng.base.internal.bits.BitWriter;
import io.throng.base.internal.bits.MalformedException;
import io.throng.base.internal.counters.Counters;
import io.throng.base.internal.memory.Hot;
import io.throng.base.internal.memory.Prefetch;
import io.throng.model.DisconnectReason;
import io.throng.model.internal.messages.Reasons;
import io.throng.protocol.internal.counters.ProtocolCounter;
import io.throng.protocol.internal.sequence.SequenceWindow;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One end of a connection's packets: sequence numbers, acknowledgements, two reliable ordered streams, unreliable
 * bunches and keep-alives. One thread.
 *
 * <p>An acknowledgement means that a packet was <em>used</em>, not merely that it arrived. So a sender may encode
 * against whatever was acknowledged, and a receiver that cannot decode something only has to keep quiet.
 */
public final class PacketLink {

    private static final long KEEP_ALIVE_NS = 500_000_000;
    private static final int CLOSE_REPEATS = 3;
    private static final long MS = 1_000_000;

    /** The link's user. Each reader and array that it is given is reused once the call returns. */
    public interface Peer {
        void transmit(byte[] packet, int length);

        /** A client's packets say how long it held their newest acknowledgement, where a gateway's say its pace. */
        default boolean isClient() {
            return false;
        }

        void onReliable(BitReader bunch);

        /** The largest bunch that this end takes from a stream. */
        default int maxBunchBytes() {
            return Packets.MAX_BUNCH_BYTES;
        }

        /** A bunch of the bulk stream, whose losses hold up nothing in the reliable stream. */
        default void onBulk(BitReader bunch) {
            throw new MalformedException("this end takes no transfers");
        }

        /** Returns false if the bunch cannot be used, which keeps its packet from being acknowledged. */
        boolean onUnreliable(int kind, int tick, BitReader bunch);

        void onDelivered(long receipt);

        /** The bunch's acknowledgement is overdue. It may yet be delivered. This can be called in the middle of a write. */
        default void onLost(long receipt) {}

        void onClose(DisconnectReason reason, String detail);
    }

    private final Peer peer;
    private final boolean isClient;
    private final Counters counters;

    @Hot(SENDING)
    private final ReliableSender reliable = new ReliableSender();

    private final ReliableReceiver stream;
    private final PartialBunches partials = new PartialBunches();

    @Hot(RECEIVING)
    private final SequenceWindow arrived = new SequenceWindow();

    @Hot({RECEIVING, SENDING})
    private final SequenceWindow used = new SequenceWindow();

    @Hot(RECEIVING)
    private final BitReader reader = new BitReader();

    @Hot(SENDING)
    private final SentPackets sent;

    @Hot(SENDING)
    private final PacketWriter writer;

    @Hot
    private final HeldAcks acks = new HeldAcks();

    private final Consumer<BitReader> toPeer;
    private @Nullable ReliableSender bulk;
    private @Nullable ReliableReceiver bulkStream;

    private long lastSentNs;
    private long newestUsedNs;
    private int newestTick;
    private int newestPace = Packets.FULL_PACE;
    private long packetsArrived;
    private long bytesArrived;
    private int acksOwed;
    private long acksOwedSinceNs;

    /** @param packetBuffer at least {@link Packets#MAX_BYTES}, where outgoing packets are built */
    public PacketLink(Peer peer, byte[] packetBuffer, Counters counters, long nowNs) {
        this.peer = peer;
        isClient = peer.isClient();
        this.counters = counters;
        sent = new SentPackets(this, peer, counters, nowNs);
        stream = new ReliableReceiver(peer.maxBunchBytes());
        toPeer = peer::onReliable;
        writer = new PacketWriter(this, sent, packetBuffer);
        newestUsedNs = nowNs;
        lastSentNs = nowNs - KEEP_ALIVE_NS;
    }

    public ReliableSender reliable() {
        return reliable;
    }

    public ReliableSender bulk() {
        if (bulk == null) {
            bulk = new ReliableSender();
        }
        return bulk;
    }

    /** False while the two streams together have more than half a window unacknowledged. */
    public boolean hasRoomForBulk() {
        return reliable.bufferedBytes() + bulk().bufferedBytes() <= ReliableSender.WINDOW_BYTES / 2;
    }

    /** See {@link Congestion}. */
    public int pathBytesPerSecond(long nowNs) {
        return sent.pathBytesPerSecond(nowNs);
    }

    /** See {@link Congestion#wantsPause}. */
    public boolean wantsPause(long nowNs) {
        return sent.wantsPause(nowNs);
    }

    /**
     * Records that the peer is holding back a packet that it was given to transmit, and will send it at this time. The
     * wait then counts neither as a queue on the path nor toward the packet's loss.
     */
    public void setSentTime(byte[] packet, long timeNs) {
        sent.setSentTime(Packets.get(packet, 0, 2), timeNs);
    }

    /** Forgets how wide the path was. */
    public void onNewPath(long nowNs) {
        sent.onNewPath(nowNs);
    }

    /** Sends a packet that holds only this value, outside any run of writes. */
    public void sendAlone(int kind, long value, long nowNs) {
        var bunch = new BitWriter();
        bunch.writeLong(value);
        writer.begin(writer.tick(), nowNs);
        writer.writeUnreliable(kind, bunch.array(), bunch.byteLength(), PacketWriter.NO_RECEIPT);
        writer.flush();
    }

    /** What has come from the other end so far, and the smoothed round trip. */
    public record Totals(long sentByPeer, long arrived, long bytes, long roundTripNs) {}

    public Totals totals() {
        return new Totals(arrived.newest() + 1, packetsArrived, bytesArrived, sent.roundTripNs());
    }

    /** The bytes that have arrived of a reliable bunch that is not yet whole. */
    public long heldReliableBytes() {
        return stream.heldBytes();
    }

    /** Whether a packet of a later tick than this one's has already arrived. */
    public boolean isOvertaken(byte[] packet, int length) {
        return length >= Packets.HEADER_BYTES && Packets.get(packet, 8, 4) < newestTick;
    }

    public LeastRoundTrip leastRoundTrip() {
        return sent.least();
    }

    /**
     * Handles a packet. One that is repeated, too old or badly framed is dropped and counted.
     *
     * @throws MalformedException if what a bunch holds breaks the protocol, after which the link cannot go on
     */
    public void receive(byte[] packet, int length, long nowNs) {
        if (!isWellFramed(packet, length)) {
            counters.add(ProtocolCounter.PACKETS_MALFORMED);
            return;
        }
        long sequence = arrived.expand(Packets.get(packet, 0, 2), 16);
        if (!arrived.isNew(sequence, Packets.ACK_DEPTH)) {
            counters.add(ProtocolCounter.PACKETS_STALE);
            return;
        }
        arrived.add(sequence);
        packetsArrived++;
        bytesArrived += length;
        int timing = packet[Packets.TIMING_OFFSET] & 0xFF;
        acks.add(Packets.get(packet, 2, 2), Packets.get(packet, 4, 4), isClient ? 0 : timing, nowNs, sent);

        int tick = Packets.get(packet, 8, 4);
        newestTick = Math.max(newestTick, tick);
        newestPace = isClient && sequence == arrived.newest() ? Math.max(Packets.FULL_PACE, timing) : newestPace;
        boolean isUsed = true;
        for (int at = Packets.HEADER_BYTES; at < length; ) {
            int header = Packets.get(packet, at, Packets.BUNCH_HEADER_BYTES);
            at += Packets.BUNCH_HEADER_BYTES;
            isUsed &= onBunch(header & 15, sequence, tick, packet, at, header >>> 4);
            at += header >>> 4;
        }
        if (!isUsed) {
            counters.add(ProtocolCounter.PACKETS_UNDECODABLE);
            return;
        }
        used.add(sequence);
        newestUsedNs = sequence == used.newest() ? nowNs : newestUsedNs;
        if (length > Packets.HEADER_BYTES && acksOwed++ == 0) {
            acksOwedSinceNs = nowNs;
        }
    }

    /** Applies the {@link HeldAcks} now, for a caller that needs their effect before the next run of writes. */
    public void applyAcks() {
        acks.applyTo(sent);
    }

    /** Reads what a run of writes needs beyond the {@link Hot} objects. See {@link Prefetch}. */
    public long prefetch() {
        return sent.prefetch();
    }

    /** Starts a run of writes, with the newest tick that this end knows. */
    public PacketWriter begin(int tick, long nowNs) {
        applyAcks();
        sent.detectLosses(nowNs);
        writer.begin(tick, nowNs);
        return writer;
    }

    /** Whether a packet should go now even if it is empty: to acknowledge, or to keep the connection alive. */
    public boolean owesPacket(long maxAckDelayNs, long nowNs) {
        return isBehindOnAcks()
                || (acksOwed > 0 && nowNs - acksOwedSinceNs >= maxAckDelayNs)
                || nowNs - lastSentNs >= KEEP_ALIVE_NS;
    }

    public boolean isBehindOnAcks() {
        return acksOwed >= Packets.ACK_DEPTH / 2;
    }

    /** The newest tick that the other end has put in a packet. */
    public int newestTick() {
        return newestTick;
    }

    /** The pace in the gateway's newest packet. See {@link Packets#FULL_PACE}. */
    public int newestPace() {
        return newestPace;
    }

    /** Smoothed, or 0 before it has been measured. */
    public long roundTripNs() {
        return sent.roundTripNs();
    }

    /** Tells the other end why this one is going. If every copy is lost, it times out instead. */
    public void close(DisconnectReason reason, String detail) {
        for (int copy = 0; copy < CLOSE_REPEATS; copy++) {
            writer.writeClose(reason, detail);
            writer.flush();
        }
    }

    void transmit(byte[] packet, int length, long nowNs) {
        Packets.put(packet, 2, (int) used.newest(), 2);
        Packets.put(packet, 4, (int) used.seen(), 4);
        if (isClient) {
            packet[Packets.TIMING_OFFSET] = (byte) Math.max(0, Math.min(0xFF, (nowNs - newestUsedNs) / MS));
        }
        acksOwed = 0;
        lastSentNs = nowNs;
        peer.transmit(packet, length);
    }

    private boolean onBunch(int kind, long sequence, int tick, byte[] packet, int at, int length) {
        switch (kind) {
            case Packets.SEGMENT -> {
                return onSegment(stream, toPeer, packet, at, length);
            }
            case Packets.BULK_SEGMENT -> {
                bulkStream = bulkStream == null ? new ReliableReceiver(peer.maxBunchBytes()) : bulkStream;
                return onSegment(bulkStream, peer::onBulk, packet, at, length);
            }
            case Packets.PARTIAL -> {
                int index = packet[at + 1] & 0xFF;
                int count = packet[at + 2] & 0xFF;
                if (!partials.accepts(sequence - index, index, count)) {
                    return false;
                }
                byte[] piece = Arrays.copyOfRange(packet, at + Packets.PARTIAL_HEADER_BYTES, at + length);
                byte[] whole = partials.add(sequence - index, index, count, piece);
                return whole == null || onUnreliable(packet[at] & 0xFF, tick, reader.wrap(whole));
            }
            case Packets.CLOSE -> {
                peer.onClose(Reasons.of(packet[at] & 0xFF), new String(packet, at + 1, length - 1, UTF_8));
                return true;
            }
            default -> {
                return onUnreliable(kind, tick, reader.wrap(packet, at, length));
            }
        }
    }

    private boolean onUnreliable(int kind, int tick, BitReader bunch) {
        return (kind >= Packets.FIRST_SKIPPED_KIND && kind <= Packets.LAST_KIND)
                || peer.onUnreliable(kind, tick, bunch);
    }

    private static boolean onSegment(
            ReliableReceiver stream, Consumer<BitReader> bunches, byte[] packet, int at, int length) {
        int offset = Packets.get(packet, at, Packets.OFFSET_BYTES);
        boolean isStored = stream.add(offset, packet, at + Packets.OFFSET_BYTES, length - Packets.OFFSET_BYTES);
        stream.deliver(bunches);
        return isStored;
    }

    public static boolean isWellFramed(byte[] packet, int length) {
        int at = Packets.HEADER_BYTES;
        while (at + Packets.BUNCH_HEADER_BYTES <= length) {
            int header = Packets.get(packet, at, Packets.BUNCH_HEADER_BYTES);
            int least =
                    switch (header & 15) {
                        case Packets.SEGMENT, Packets.BULK_SEGMENT -> Packets.OFFSET_BYTES + 1;
                        case Packets.PARTIAL -> Packets.PARTIAL_HEADER_BYTES + 1;
                        default -> 1;
                    };
            if (header >>> 4 < least) {
                return false;
            }
            at += Packets.BUNCH_HEADER_BYTES + (header >>> 4);
        }
        return at == length;
    }
}
