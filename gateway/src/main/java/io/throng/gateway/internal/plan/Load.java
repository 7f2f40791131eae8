package io.throng.gateway.internal.plan;

import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.Packets;

/** How long a gateway's send passes take, and what follows from that: its pace, its time for transfers, and its capacity. */
public final class Load {
    /** The pace is the median of this many passes, so one stall does not change it. */
    private static final int PACE_PASSES = 5;

    private static final double PADDING_SHARE_OF_TICK = 0.6;
    private static final double BUSY_SHARE_OF_TICK = 0.9;
    private static final int MIN_BULK_BYTES = 64;
    private static final int BULK_STEPS = 100;

    /** See {@link #paceOfInput}. */
    private static final double LEAST_PACED_TICKS = 1.5;

    private final long tickNs;
    private final int maxBulkBytes;
    private final RecentValues passNs = new RecentValues(PACE_PASSES, 0);
    private final Capacity capacity;
    private int pace = Packets.FULL_PACE;
    private boolean isBusy;
    private int bulkBytes;

    public Load(ReplicationSettings settings) {
        tickNs = settings.tickNs();
        maxBulkBytes = SendPlan.BOOST * settings.budgetKbps() * (1000 / 8) / settings.tickHz();
        bulkBytes = maxBulkBytes;
        capacity = new Capacity(tickNs);
    }

    /**
     * Records a send pass that has ended.
     *
     * @param sharedNs the time taken to apply and encode the ticks before the pass
     * @param clientsNs the time taken to serve the clients, including the input that was handled meanwhile
     */
    public void onPass(long sharedNs, long clientsNs, int clients, long nowNs) {
        long totalNs = sharedNs + clientsNs;
        passNs.add(totalNs);
        isBusy = clientsNs > PADDING_SHARE_OF_TICK * tickNs;
        pace = (int) Math.min(
                Packets.SLOWEST_PACE,
                Math.max(Packets.FULL_PACE, (passNs.median() * Packets.FULL_PACE + tickNs / 2) / tickNs));
        bulkBytes = totalNs > BUSY_SHARE_OF_TICK * tickNs
                ? Math.max(MIN_BULK_BYTES, bulkBytes * 7 / 8)
                : Math.min(maxBulkBytes, bulkBytes + 1 + maxBulkBytes / BULK_STEPS);
        capacity.onPass(sharedNs, clientsNs, clients, nowNs);
    }

    /** The time between send passes, in eighths of a tick. */
    public int pace() {
        return pace;
    }

    /**
     * The pace that clients are told to write at. A pace just over one tick is reported as one tick. Otherwise clients would skip a
     * write now and then, and such uneven movement takes about twice the bits to pass on, which costs more than the skipped datagrams
     * save.
     */
    public int paceOfInput() {
        return pace < LEAST_PACED_TICKS * Packets.FULL_PACE ? Packets.FULL_PACE : pace;
    }

    /** Whether the clients take so much of a tick that it is worth padding datagrams, which spends bytes to save the gateway's time. */
    public boolean isBusy() {
        return isBusy;
    }

    /** The most bytes of transfers for one client in a pass. The limit falls while passes take nearly all of their tick. */
    public int bulkBytes() {
        return bulkBytes;
    }

    public Capacity capacity() {
        return capacity;
    }
}
