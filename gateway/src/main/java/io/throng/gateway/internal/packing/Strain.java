package io.throng.gateway.internal.packing;

import io.throng.model.internal.settings.ReplicationSettings;

/**
 * Keeps a gateway that is short of CPU from making more work for itself. The levels take their turns by rounds, not by
 * ticks, so a late round has no more to send than any other: all levels slow alike, and clients go on sharing their
 * encodings. And the datagrams that a client may get in one round drop whenever a tick goes unpacked, and climb back while
 * none does.
 *
 * <p>Transfers give way sooner: their share drops whenever a round takes nearly all of its tick.
 */
public final class Strain {
    private static final int UNLIMITED = 64;
    /** With one, pages would fall so far behind that they could not be predicted, and take three times the bits. */
    private static final int LEAST_DATAGRAMS = 2;

    private static final int TICKS_PER_RAISE = 8;
    private static final int MIN_BULK_BYTES = 64;
    private static final int BULK_STEPS = 100;

    private final long busyNs;
    private final int maxBulkBytes;
    private int datagrams = UNLIMITED;
    private int bulkBytes;
    private int ticksOnTime;
    private int rounds;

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
            datagrams = Math.max(LEAST_DATAGRAMS, datagrams / 4);
            ticksOnTime = 0;
        } else if (++ticksOnTime % TICKS_PER_RAISE == 0) {
            datagrams = Math.min(UNLIMITED, 2 * datagrams);
        }
    }

    public void onRound() {
        rounds++;
    }

    /** How many ticks have been packed, the present one included. */
    int rounds() {
        return rounds;
    }

    /** Whether the limit on datagrams has dropped as far as it can. */
    public boolean isSevere() {
        return datagrams == LEAST_DATAGRAMS;
    }

    int datagrams() {
        return datagrams;
    }

    /** What one client's transfers may have of a round. */
    int bulkBytes() {
        return bulkBytes;
    }
}
