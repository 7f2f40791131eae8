package io.throng.protocol.internal.packet;

/** The layout of a packet: a header, then bunches that each start with a kind and a length. */
public final class Packets {
    /** Leaves room to seal it into a datagram of 1,200 bytes. */
    public static final int MAX_BYTES = 1176;
    /** The largest reliable bunch from a client. */
    public static final int MAX_BUNCH_BYTES = 64 * 1024;

    /** The largest reliable bunch from a gateway. It is enough for anything that the engine link can carry. */
    public static final int MAX_EVENT_BYTES = 16 << 20;

    /** Bunch kinds from this one up are unreliable, and the link's user gives them their meaning. */
    public static final int FIRST_UNRELIABLE_KIND = 4;

    /** Bunch kinds from this to the last are for later releases. A receiver skips them, and acknowledges their packet. */
    public static final int FIRST_SKIPPED_KIND = 12;

    static final int LAST_KIND = 15;

    /** Zeros that fill out a packet. It is one of the kinds that are skipped. */
    static final int PADDING = LAST_KIND;

    /** A pace is the time between a gateway's send passes, in eighths of a tick. This is one pass for each tick. */
    public static final int FULL_PACE = 8;

    public static final int SLOWEST_PACE = 255;

    /** Sequence, newest acknowledged, acknowledgement bits, tick, pace. */
    public static final int HEADER_BYTES = 2 + 2 + 4 + 4 + 1;

    /** The header's last byte: a gateway's pace, or a client's ack delay. */
    static final int TIMING_OFFSET = 12;

    public static final int BUNCH_HEADER_BYTES = 2;
    static final int ACK_DEPTH = 32;

    /** A piece of the reliable stream, after the low bytes of its offset. */
    static final int SEGMENT = 0;
    /** A piece of a large unreliable bunch, after its kind, index and count. The pieces fill consecutive packets. */
    static final int PARTIAL = 1;
    /** The end of the connection: a reason and a text. */
    static final int CLOSE = 2;

    /** As a segment, but of the bulk stream. */
    static final int BULK_SEGMENT = 3;

    static final int OFFSET_BYTES = 3;
    static final int PARTIAL_HEADER_BYTES = 3;
    static final int MAX_PARTIALS = 64;

    private Packets() {}

    static void put(byte[] packet, int offset, int value, int bytes) {
        for (int i = 0; i < bytes; i++) {
            packet[offset + i] = (byte) (value >>> (8 * i));
        }
    }

    static int get(byte[] packet, int offset, int bytes) {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (packet[offset + i] & 0xFF) << (8 * i);
        }
        return value;
    }
}
