package io.throng.gateway.internal.packing;

import io.throng.model.internal.settings.ReplicationSettings;

/**
 * How many datagrams a client may get in one round. A round that runs late has more to send the next time, which would
 * make that one later still. So the limit drops whenever a tick goes unpacked, and climbs back while none does.
 *
 * <p>Transfers give way sooner: their share drops whenever a round takes nearly all of its tick.
 */
public final class Strain {
    private static final int UNLIMITED = 64;
    private static final int TICKS_PER_RAISE = 8;
    private static final int MIN_BULK_BYTES = 64;
    private static final int BULK_STEPS = 100;

    private final long busyNs;
    private final int maxBulkBytes;
    private int datagrams = UNLIMITED;
    private int bulkBytes;
    private int ticksOnTime;

    Strain(ReplicationSettings settings) {
        busyNs = settings.tickNs() * 9 / 10;
        maxBulkBytes = Budget.BOOST * settings.budgetKbps() * (1000 / 8) / settings.tickHz();
        bulkBytes = maxBulkBytes;
    }

    public void onTick(boolean wasLastOnePacked, long lastRoundNs) {
        if (!wasLastOnePacked || lastRoundNs > busyNs) {
            bulkBytes = Math.max(MIN_BULK_BYTES, bulkBytes * 7 / 8);
        } else {
            bulkBytes = Math.min(maxBulkBytes, bulkBytes + 1 + maxBulkBytes / BULK_STEPS);
        }
        if (!wasLastOnePacked) {
            datagrams = Math.max(1, datagrams / 4);
            ticksOnTime = 0;
        } else if (++ticksOnTime % TICKS_PER_RAISE == 0) {
            datagrams = Math.min(UNLIMITED, 2 * datagrams);
        }
    }

    /** Whether the limit has dropped as far as it can. */
    public boolean isSevere() {
        return datagrams == 1;
    }

    int datagrams() {
        return datagrams;
    }

    /** What one client's transfers may have of a round. */
    int bulkBytes() {
        return bulkBytes;
    }
}
