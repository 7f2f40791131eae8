package io.throng.protocol.internal.packet;

/**
 * How fast a path can take bytes. It sets no limit until a queue stands on the path or losses rise, and then follows
 * the rate at which bytes arrive, a little above or below it so as to keep that queue short.
 *
 * <p>Delay and loss count only beyond what the path has when it is nearly idle. A <em>lull</em> measures that: it sends
 * at a third of the rate for a moment. If that cures nothing, the limit is lifted again. So jitter, a longer route and random loss each cost one lull, and not the rate.
 */
public final class Congestion {
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final double MIN_BYTES_PER_SECOND = 4000;
    private static final long INTERVAL_NS = 250_000_000;
    /** Over a tick, because acknowledgements wait for the other end's. */
    private static final long TARGET_QUEUE_NS = 55_000_000;

    private static final double LOSS_MARGIN = 0.15;
    private static final int LOSS_WINDOW_PACKETS = 96;
    private static final int ROUND_TRIPS_AVERAGED = 24;
    private static final double MIN_STEP = 0.02;
    private static final double MAX_STEP = 0.25;
    private static final long LULL_NS = 400_000_000;
    private static final long MAX_DRAIN_NS = 2_000_000_000L;
    private static final long BETWEEN_LULLS_NS = 2_000_000_000L;

    /** A share of packets lost, which forgets the old as new ones come. */
    private static final class Loss {
        double lost;
        double packets;

        void add(int moreLost, int morePackets) {
            double kept = Math.min(1, Math.max(0, LOSS_WINDOW_PACKETS - morePackets) / Math.max(1, packets));
            lost = lost * kept + moreLost;
            packets = packets * kept + morePackets;
        }

        double share() {
            return Math.min(0.9, Math.max(0, lost) / Math.max(1, packets));
        }
    }

    // The present interval.
    private long startNs;
    private long arrivedBytes;
    private int arrived;
    private int lost;
    private long roundTripSumNs;
    private int roundTrips;
    private long leastRoundTripNs = Long.MAX_VALUE;

    // The last lull. It measures the packets that were sent from its drain to its end.
    private boolean awaitsLull;
    private long drainedNs;
    private long lullEndNs;
    private long lullSumNs;
    private int lullRoundTrips;
    private int lullArrived;
    private int lullLost;

    private Loss loss = new Loss();
    private Loss idleLoss = new Loss();
    private long idleRoundTripNs = Long.MAX_VALUE;
    private long meanRoundTripNs;
    private int meanWeight;
    private long queueBeforeLullNs;
    private double arrivalRate;
    private double rate = UNLIMITED;
    private double peakRate;
    private double step = MIN_STEP;
    private boolean wasSuspect;

    Congestion(long nowNs) {
        startNs = nowNs;
        lullEndNs = nowNs - BETWEEN_LULLS_NS;
        drainedNs = lullEndNs;
    }

    /** Bytes on the wire, or {@link #UNLIMITED}. */
    public int bytesPerSecond(long nowNs) {
        return (int) (awaitsLull && nowNs - lullEndNs < 0 ? Math.max(MIN_BYTES_PER_SECOND, rate / 3) : rate);
    }

    long prefetch() {
        return startNs + lullLost + (long) step;
    }

    /** @param roundTripNs 0 if this acknowledgement does not time one */
    void onArrived(int wireBytes, long sentNs, long roundTripNs, boolean wasGivenUp) {
        int samples = roundTripNs > 0 ? 1 : 0;
        int found = wasGivenUp ? 1 : 0;
        arrivedBytes += wireBytes;
        arrived++;
        lost -= found;
        roundTripSumNs += roundTripNs;
        roundTrips += samples;
        leastRoundTripNs = samples == 0 ? leastRoundTripNs : Math.min(leastRoundTripNs, roundTripNs);
        if (isInLull(sentNs)) {
            lullArrived++;
            lullLost -= found;
            lullSumNs += roundTripNs;
            lullRoundTrips += samples;
        }
    }

    void onLost(long sentNs) {
        lost++;
        lullLost += isInLull(sentNs) ? 1 : 0;
    }

    /** @param unsettledSinceNs when the oldest packet of unknown fate was sent */
    void advance(long unsettledSinceNs, long nowNs) {
        if (nowNs - startNs < INTERVAL_NS) {
            return;
        }
        if (awaitsLull) {
            if (unsettledSinceNs - lullEndNs >= 0) {
                endLull();
            }
        } else if (roundTrips > 0) {
            // Silence is an outage or an idle link, and says nothing of the path's width.
            adjust(arrivedBytes * 1e9 / (nowNs - startNs), roundTripSumNs / roundTrips, nowNs);
        }
        startNs = nowNs;
        arrivedBytes = 0;
        arrived = 0;
        lost = 0;
        roundTripSumNs = 0;
        leastRoundTripNs = Long.MAX_VALUE;
        roundTrips = 0;
    }

    private void adjust(double latestRate, long roundTripNs, long nowNs) {
        arrivalRate = arrivalRate == 0 ? latestRate : (arrivalRate + latestRate) / 2;
        loss.add(lost, lost + arrived);
        // Over many samples, or the luckiest interval of a jittery path would set it.
        meanWeight = Math.max(roundTrips, Math.min(ROUND_TRIPS_AVERAGED, meanWeight + roundTrips));
        meanRoundTripNs += (roundTripNs - meanRoundTripNs) * roundTrips / meanWeight;
        idleRoundTripNs =
                meanWeight < ROUND_TRIPS_AVERAGED / 2 ? meanRoundTripNs : Math.min(idleRoundTripNs, meanRoundTripNs);
        long queueNs = roundTripNs - idleRoundTripNs;
        boolean isLossy = loss.packets >= 16 && loss.share() > idleLoss.share() + LOSS_MARGIN;
        boolean isQueued = queueNs > TARGET_QUEUE_NS;
        double width = Math.max(MIN_BYTES_PER_SECOND, arrivalRate / (1 - idleLoss.share()));
        // A queue delays every packet, and for more than one interval. A pause at either end does neither.
        boolean isSuspect = isLossy || (isQueued && leastRoundTripNs - idleRoundTripNs > TARGET_QUEUE_NS / 2);
        if (Math.max(latestRate, arrivalRate) < MIN_BYTES_PER_SECOND / 2) {
            // So little is a lull already, and says nothing of the path's width.
            idleLoss.add(lost, lost + arrived);
            raise(width);
        } else if (rate == UNLIMITED) {
            if (isSuspect && wasSuspect) {
                rate = width;
                startLull(queueNs, nowNs);
            }
        } else if (isLossy || isQueued || (queueNs > TARGET_QUEUE_NS / 2 && rate < 1.5 * width)) {
            double gain = 1 + (TARGET_QUEUE_NS - queueNs) / (2.0 * (INTERVAL_NS + roundTripNs));
            rate = Math.max(MIN_BYTES_PER_SECOND, width * Math.max(0.6, isLossy ? Math.min(1, gain) : gain));
            step = MIN_STEP;
            if ((isLossy || rate < 0.7 * peakRate) && nowNs - lullEndNs >= BETWEEN_LULLS_NS) {
                startLull(queueNs, nowNs);
            }
            peakRate = Math.max(peakRate, rate);
        } else {
            raise(width);
        }
        wasSuspect = isSuspect;
    }

    private void raise(double width) {
        // A limit that is nowhere near being used limits nothing.
        rate = rate > 4 * Math.max(width, peakRate) || rate > UNLIMITED / 2.0 ? UNLIMITED : rate * (1 + step);
        step = Math.min(MAX_STEP, step * 2);
    }

    private void startLull(long queueNs, long nowNs) {
        queueBeforeLullNs = queueNs;
        awaitsLull = true;
        drainedNs = nowNs + Math.min(MAX_DRAIN_NS, Math.max(INTERVAL_NS, 2 * queueNs));
        lullEndNs = drainedNs + LULL_NS;
        lullSumNs = 0;
        lullRoundTrips = 0;
        lullArrived = 0;
        lullLost = 0;
        peakRate = rate;
    }

    private void endLull() {
        awaitsLull = false;
        if (lullRoundTrips > 0) {
            long roundTripNs = lullSumNs / lullRoundTrips;
            boolean hasDrained =
                    queueBeforeLullNs > TARGET_QUEUE_NS / 2 && roundTripNs - idleRoundTripNs < queueBeforeLullNs / 2;
            boolean hasStoppedLosing = loss.share() > idleLoss.share() + LOSS_MARGIN
                    && lullLost < loss.share() / 2 * (lullLost + lullArrived);
            if (!hasDrained && !hasStoppedLosing) {
                rate = UNLIMITED;
                idleLoss = loss;
            }
            idleLoss.add(lullLost, lullLost + lullArrived);
            idleRoundTripNs = roundTripNs;
            meanRoundTripNs = roundTripNs;
        }
        loss = new Loss();
        // What came through a queue that has gone may have been less than the path takes.
        step = MAX_STEP / 2;
    }

    private boolean isInLull(long sentNs) {
        return awaitsLull && sentNs - drainedNs >= 0 && sentNs - lullEndNs < 0;
    }
}
