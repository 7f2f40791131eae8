package io.throng.gateway.internal.plan;

/**
 * Estimates how many clients a gateway can serve before its foreground falls under two thirds of its rate.
 *
 * <p>The mean cost of a client in the latest passes gives {@link #fittingNow}, which decides whether a new client must wait. The
 * median of three seconds of those estimates gives {@link #clients}, which decides whether a new client is refused.
 */
public final class Capacity {
    /** At a tick and a half a pass, the foreground is at two thirds of its rate. This is a tenth less, because passes vary. */
    private static final double SLOWEST_TICKS = 1.35;

    private static final int LATEST_PASSES = 15;

    // About three seconds of estimates.
    private static final int SAMPLES = 31;
    private static final long SAMPLE_NS = 100_000_000;

    /**
     * A slow pass adds a sample for each 100 ms that it took, up to this many. Four very slow passes then decide the median, but one
     * stall does not.
     */
    private static final int MAX_SAMPLES_OF_A_PASS = 4;

    /** If the clients take less than this share of a tick, their cost is too small to extrapolate from. */
    private static final double MEASURABLE_SHARE_OF_TICK = 0.25;

    /** Without a usable measurement, the gateway assumes room for this many more clients. They may still have to wait. */
    private static final int UNMEASURED_CLIENTS = 2000;

    /** A gateway that is slow with fewer clients than this would be no faster without them. */
    private static final int LEAST = 64;

    // There is a rush if the number of clients has grown by this factor within this time.
    // A client costs several times as much while it joins, so passes in a rush understate the capacity.
    private static final double RUSH_GROWTH = 1.05;
    private static final long RUSH_NS = 1_000_000_000;

    private final long tickNs;

    /** For each of the latest passes, the time that was available for clients, multiplied by the number of clients. */
    private final RecentValues allowedNs = new RecentValues(LATEST_PASSES, 0);

    private final RecentValues takenNs = new RecentValues(LATEST_PASSES, 0);
    private final RecentValues samples = new RecentValues(SAMPLES, UNMEASURED_CLIENTS);
    private long lastSample = Long.MIN_VALUE / 2;
    private int grownTo;
    private long grownNs;
    private int clients = UNMEASURED_CLIENTS;

    Capacity(long tickNs) {
        this.tickNs = tickNs;
    }

    /** The capacity, judged by the last three seconds. */
    public int clients() {
        return clients;
    }

    /** The capacity, judged by the last 15 passes. It is low just after a stall, and while many clients are joining. */
    public int fittingNow() {
        return bounded(allowedNs.sum() / Math.max(1, takenNs.sum()));
    }

    /** See {@link Load#onPass}. */
    void onPass(long sharedNs, long clientsNs, int served, long nowNs) {
        allowedNs.add((long) (served * (SLOWEST_TICKS * tickNs - sharedNs)));
        takenNs.add(clientsNs);
        int fitting = fittingNow();
        boolean hasGrown = served > RUSH_GROWTH * grownTo;
        grownNs = hasGrown ? nowNs : grownNs;
        grownTo = hasGrown ? served : Math.min(grownTo, served);
        long due = Math.min(MAX_SAMPLES_OF_A_PASS, Math.floorDiv(nowNs, SAMPLE_NS) - lastSample);
        lastSample = Math.floorDiv(nowNs, SAMPLE_NS);
        boolean isRush = nowNs - grownNs < RUSH_NS;
        boolean isMeasured = !isRush
                && (clientsNs >= MEASURABLE_SHARE_OF_TICK * tickNs || sharedNs + clientsNs > SLOWEST_TICKS * tickNs);
        for (int i = 0; i < due; i++) {
            samples.add(isMeasured ? fitting : Math.max(fitting, served + UNMEASURED_CLIENTS));
        }
        clients = due > 0 ? bounded(samples.median()) : clients;
    }

    private static int bounded(long estimate) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(LEAST, estimate));
    }
}
