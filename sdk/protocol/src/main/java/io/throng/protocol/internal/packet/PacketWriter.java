package io.throng.protocol.internal.packet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.DisconnectReason;
import io.throng.model.internal.messages.Reasons;
import java.util.Arrays;

/**
 * Fills packets with bunches, and transmits each as it fills. A run of writes goes from {@link #begin} to {@link
 * #flush}, and links on one thread may share their buffer between runs.
 */
public final class PacketWriter {
    /** For an unreliable bunch whose delivery nobody needs to hear of. */
    public static final long NO_RECEIPT = -1;

    private static final int MAX_WHOLE_BYTES = Packets.MAX_BYTES - Packets.HEADER_BYTES - Packets.BUNCH_HEADER_BYTES;
    private static final int PIECE_BYTES = MAX_WHOLE_BYTES - Packets.PARTIAL_HEADER_BYTES;
    private static final int SEGMENT_OVERHEAD = Packets.BUNCH_HEADER_BYTES + Packets.OFFSET_BYTES;
    private static final int MIN_SEGMENT_BYTES = 32;
    private static final int MAX_PADDING_BYTES = 300;
    private static final int MAX_CLOSE_TEXT_CHARS = 300;

    private final PacketLink link;
    private final SentPackets sent;
    private final byte[] packet;
    /** 0 while no packet is open. */
    private int length;

    private int tick;
    private boolean isPadding;
    private int pace = Packets.FULL_PACE;
    private long nowNs;

    PacketWriter(PacketLink link, SentPackets sent, byte[] packet) {
        this.link = link;
        this.sent = sent;
        this.packet = packet;
    }

    void begin(int newestTick, long timeNs) {
        tick = newestTick;
        nowNs = timeNs;
    }

    int tick() {
        return tick;
    }

    /** Sets the pace that packets carry from now on. Only a gateway has one. See {@link Packets#FULL_PACE}. */
    public void setPace(int next) {
        pace = next;
    }

    /**
     * Sets whether a nearly full packet is padded when another follows it. A run of equal datagrams crosses the sender's network
     * stack as one message, at a fraction of the cost.
     */
    public void setPadding(boolean isWanted) {
        isPadding = isWanted;
    }

    /** Whether an unreliable bunch of this size would start a packet after the one that is open. */
    public boolean wouldOverflow(int bytes) {
        return length > 0 && length + Packets.BUNCH_HEADER_BYTES + bytes > Packets.MAX_BYTES;
    }

    /** The bytes in the open packet, or 0. */
    public int openBytes() {
        return length;
    }

    /** How much of a stream the open packet can still take, or 0 if none is open. */
    public int roomInPacket() {
        return length == 0 ? 0 : Math.max(0, Packets.MAX_BYTES - length - SEGMENT_OVERHEAD);
    }

    public boolean hasReliableWaiting() {
        return link.reliable().isReady();
    }

    /** Writes what the reliable stream has ready, up to about {@code maxBytes}. Returns how much. */
    public int writeReliable(int maxBytes) {
        return writeSegments(link.reliable(), Packets.SEGMENT, maxBytes);
    }

    /**
     * As {@link #writeReliable}, but for the bulk stream. With {@code mayFill} it goes past {@code maxBytes} to fill
     * the open packet, since each further datagram has a cost of its own.
     */
    public int writeBulk(int maxBytes, boolean mayFill) {
        int bytes = writeSegments(link.bulk(), Packets.BULK_SEGMENT, maxBytes);
        if (mayFill && roomInPacket() > 2 * MIN_SEGMENT_BYTES) {
            bytes += writeSegments(
                    link.bulk(), Packets.BULK_SEGMENT, Math.min(link.bulk().nextLength(), roomInPacket()));
        }
        return bytes;
    }

    private int writeSegments(ReliableSender stream, int kind, int maxBytes) {
        int left = maxBytes;
        while (left > 0 && stream.isReady()) {
            makeRoom(Packets.OFFSET_BYTES + Math.min(stream.nextLength(), MIN_SEGMENT_BYTES));
            int bytes = Math.min(Math.min(left, stream.nextLength()), Packets.MAX_BYTES - length - SEGMENT_OVERHEAD);
            long offset = stream.nextOffset();
            int body = startBunch(kind, Packets.OFFSET_BYTES + bytes);
            Packets.put(packet, body, (int) offset, Packets.OFFSET_BYTES);
            stream.take(bytes, packet, body + Packets.OFFSET_BYTES);
            sent.noteSegment(kind == Packets.BULK_SEGMENT, offset, bytes);
            left -= bytes;
        }
        return maxBytes - left;
    }

    /**
     * Writes a bunch that the link never resends, in pieces if no packet could hold it.
     *
     * @param receipt a number that is not negative, which comes back through {@link PacketLink.Peer#onDelivered} if the
     *     bunch is used, and through {@link PacketLink.Peer#onLost} if it seems lost. A bunch that fits in one packet
     *     may have {@link #NO_RECEIPT} instead.
     */
    public void writeUnreliable(int kind, byte[] bytes, int count, long receipt) {
        if (count <= MAX_WHOLE_BYTES) {
            makeRoom(count);
            System.arraycopy(bytes, 0, packet, startBunch(kind, count), count);
            if (receipt != NO_RECEIPT) {
                sent.note(receipt);
            }
            return;
        }
        int pieces = (count + PIECE_BYTES - 1) / PIECE_BYTES;
        if (pieces > Packets.MAX_PARTIALS) {
            throw new IllegalArgumentException("a bunch of " + count + " bytes is too large");
        }
        for (int index = 0; index < pieces; index++) {
            int pieceBytes = Math.min(PIECE_BYTES, count - index * PIECE_BYTES);
            flush();
            open();
            int body = startBunch(Packets.PARTIAL, Packets.PARTIAL_HEADER_BYTES + pieceBytes);
            Packets.put(packet, body, kind | index << 8 | pieces << 16, Packets.PARTIAL_HEADER_BYTES);
            System.arraycopy(bytes, index * PIECE_BYTES, packet, body + Packets.PARTIAL_HEADER_BYTES, pieceBytes);
        }
        sent.noteLastPiece(receipt, pieces - 1);
    }

    /** Opens a packet if none is open, so that the next flush sends at least the acknowledgements. */
    public void open() {
        if (length == 0) {
            Packets.put(packet, 0, (int) sent.begin(nowNs), 2);
            Packets.put(packet, 8, tick, 4);
            packet[Packets.TIMING_OFFSET] = (byte) pace;
            length = Packets.HEADER_BYTES;
        }
    }

    public void flush() {
        if (length > 0) {
            int bytes = length;
            length = 0;
            sent.end(bytes);
            link.transmit(packet, bytes, nowNs);
        }
    }

    void writeClose(DisconnectReason reason, String detail) {
        byte[] text = detail.substring(0, Math.min(detail.length(), MAX_CLOSE_TEXT_CHARS))
                .getBytes(UTF_8);
        makeRoom(1 + text.length);
        int body = startBunch(Packets.CLOSE, 1 + text.length);
        packet[body] = (byte) Reasons.code(reason);
        System.arraycopy(text, 0, packet, body + 1, text.length);
    }

    private void makeRoom(int bytes) {
        if (wouldOverflow(bytes)) {
            pad();
            flush();
        }
        open();
    }

    private void pad() {
        int bytes = Packets.MAX_BYTES - length - Packets.BUNCH_HEADER_BYTES;
        if (isPadding && bytes > 0 && bytes <= MAX_PADDING_BYTES) {
            Arrays.fill(packet, startBunch(Packets.PADDING, bytes), Packets.MAX_BYTES, (byte) 0);
        }
    }

    /** Returns where the bunch's body goes. */
    private int startBunch(int kind, int bytes) {
        Packets.put(packet, length, kind | bytes << 4, Packets.BUNCH_HEADER_BYTES);
        length += Packets.BUNCH_HEADER_BYTES + bytes;
        return length - bytes;
    }
}
