package io.throng.protocol.internal.packet;

/**
 * Holds the acknowledgements of the last two packets to arrive until the next run of writes. Applying them touches the
 * same memory as writing does, so that memory is fetched once for both jobs. There is room for two because jitter often
 * brings two packets between runs.
 */
final class HeldAcks {
    private static final long MS = 1_000_000;
    private static final int BITS_SHIFT = 32;
    private static final int DELAY_SHIFT = 16;

    // Each long packs a packet's ack bits, ack delay and newest acknowledged sequence, from high to low, or is 0 if no
    // packet is held. Beside each is the packet's time of arrival.
    private long earlier;
    private long earlierNs;
    private long last;
    private long lastNs;

    /** If two packets' acknowledgements are held already, the older packet's are applied now. */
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
