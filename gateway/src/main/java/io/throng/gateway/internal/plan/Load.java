package io.throng.gateway.internal.plan;

import io.throng.model.internal.settings.ReplicationSettings;
import io.throng.protocol.internal.packet.Packets;
import java.util.Arrays;

/** How long a gateway's send passes take, and what follows from that: its pace, its time for transfers, and its capacity. */
public final class Load {
    /** The pace is the median of this many passes, so one stall does not change it. */
    private static final int PACE_PASSES = 5;

    private static final double PADDING_SHARE_OF_TICK = 0.6;
    private static final double BUSY_SHARE_OF_TICK = 0.9;
    private static final int MIN_BULK_BYTES = 64;
    private static final int BULK_STEPS = 100;

    /** At this many ticks a pass, the foreground is at two thirds of its rate. */
    private static final double SLOWEST_ADMITTING_TICKS = 1.5;

    // The capacity is the median of about three seconds of estimates.
    private static final int CAPACITY_SAMPLES = 31;
    private static final long SAMPLE_NS = 100_000_000;

    /** A slow pass stands for the time that it took, up to this. Four such passes then decide the capacity, and one stall does not. */
    private static final int MAX_SAMPLES_OF_A_PASS = 5;

    /** Clients that take less than this share of a tick say little of what more would cost. */
    private static final double MEASURABLE_SHARE_OF_TICK = 0.25;

    /** So the gateway then takes at least this many more before it has measured again. */
    private static final int UNMEASURED_CLIENTS = 2000;

    /** A gateway that is slow with fewer clients than this would be no faster without them. */
    private static final int LEAST_CAPACITY = 64;

    private final long tickNs;
    private final int maxBulkBytes;
    private final long[] passNs = new long[PACE_PASSES];
    private final long[] capacities = new long[CAPACITY_SAMPLES];
    private final long[] sorted = new long[CAPACITY_SAMPLES];
    private int passes;
    private int samples;
    private long sampledNs;
    private int pace = Packets.FULL_PACE;
    private boolean isBusy;
    private int bulkBytes;
    private int capacity = UNMEASURED_CLIENTS;

    public Load(ReplicationSettings settings) {
        tickNs = settings.tickNs();
        maxBulkBytes = SendPlan.BOOST * settings.budgetKbps() * (1000 / 8) / settings.tickHz();
        bulkBytes = maxBulkBytes;
        Arrays.fill(capacities, capacity);
    }

    /**
     * A send pass has ended.
     *
     * @param sharedNs what it took to apply and encode the ticks before it
     * @param clientsNs what it took to serve the clients, with the input that was handled meanwhile
     */
    public void onPass(long sharedNs, long clientsNs, int clients, long nowNs) {
        long totalNs = sharedNs + clientsNs;
        passNs[passes] = totalNs;
        passes = (passes + 1) % PACE_PASSES;
        isBusy = clientsNs > PADDING_SHARE_OF_TICK * tickNs;
        pace = (int) Math.min(
                Packets.SLOWEST_PACE,
                Math.max(Packets.FULL_PACE, (median(passNs) * Packets.FULL_PACE + tickNs / 2) / tickNs));
        bulkBytes = totalNs > BUSY_SHARE_OF_TICK * tickNs
                ? Math.max(MIN_BULK_BYTES, bulkBytes * 7 / 8)
                : Math.min(maxBulkBytes, bulkBytes + 1 + maxBulkBytes / BULK_STEPS);
        if (sampledNs == 0 || nowNs - sampledNs >= SAMPLE_NS) {
            long due = sampledNs == 0 ? 1 : Math.min(MAX_SAMPLES_OF_A_PASS, (nowNs - sampledNs) / SAMPLE_NS);
            sampledNs = nowNs;
            long fitting = (long) (clients * (SLOWEST_ADMITTING_TICKS * tickNs - sharedNs) / Math.max(1, clientsNs));
            boolean isMeasured =
                    clientsNs >= MEASURABLE_SHARE_OF_TICK * tickNs || totalNs > SLOWEST_ADMITTING_TICKS * tickNs;
            for (int i = 0; i < due; i++) {
                capacities[samples] = isMeasured ? fitting : Math.max(fitting, clients + UNMEASURED_CLIENTS);
                samples = (samples + 1) % CAPACITY_SAMPLES;
            }
            capacity = (int) Math.min(Integer.MAX_VALUE, Math.max(LEAST_CAPACITY, median(capacities)));
        }
    }

    /** The time between send passes, in eighths of a tick. */
    public int pace() {
        return pace;
    }

    /**
     * The pace that clients are told. One just over a tick would have them skip a write now and then, and movement that is so uneven
     * takes about twice the bits to pass on. That costs a gateway more than the few datagrams that it would be spared.
     */
    public int paceOfInput() {
        return pace < SLOWEST_ADMITTING_TICKS * Packets.FULL_PACE ? Packets.FULL_PACE : pace;
    }

    /** Whether the clients take so much of a tick that it is worth padding datagrams, which spends bytes to save the gateway's time. */
    public boolean isBusy() {
        return isBusy;
    }

    /** What one client's transfers may have of a pass. It falls while passes take nearly all of their tick. */
    public int bulkBytes() {
        return bulkBytes;
    }

    /** How many clients the gateway can serve before its foreground falls under two thirds of its rate. */
    public int capacity() {
        return capacity;
    }

    private long median(long[] values) {
        System.arraycopy(values, 0, sorted, 0, values.length);
        Arrays.sort(sorted, 0, values.length);
        return sorted[values.length / 2];
    }
}
