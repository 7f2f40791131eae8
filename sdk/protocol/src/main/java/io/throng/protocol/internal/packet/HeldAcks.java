package io.throng.protocol.internal.packet;

/**
 * The acknowledgements in the last two packets to arrive. They wait for the next run of writes, which needs the same memory, so that
 * it is fetched once for both. Jitter often brings two packets between the same two runs.
 */
final class HeldAcks {
    private static final long MS = 1_000_000;
    private static final int BITS_SHIFT = 32;
    private static final int DELAY_SHIFT = 16;

    // Each packet has its bits above its delay and its newest sequence, or 0 if none is held. It also has its time of
    // arrival.
    private long earlier;
    private long earlierNs;
    private long last;
    private long lastNs;

    /** If two are held already, the older of those is applied now. */
    void add(int truncatedNewest, int bits, int delayMs, long nowNs, SentPackets sent) {
        long oldest = earlier;
        long oldestNs = earlierNs;
        earlier = last;
        earlierNs = lastNs;
        last = (long) bits << BITS_SHIFT | (long) delayMs << DELAY_SHIFT | truncatedNewest;
        lastNs = nowNs;
        apply(oldest, oldestNs, sent);
    }

    void applyTo(SentPackets sent) {
        long first = earlier;
        long second = last;
        earlier = 0;
        last = 0;
        apply(first, earlierNs, sent);
        apply(second, lastNs, sent);
    }

    private static void apply(long acks, long arrivedNs, SentPackets sent) {
        int bits = (int) (acks >>> BITS_SHIFT);
        if (bits != 0) {
            sent.onAcks((int) acks & 0xFFFF, bits, ((int) acks >>> DELAY_SHIFT) * MS, arrivedNs);
        }
    }
}
