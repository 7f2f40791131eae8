package io.throng.protocol.internal.packet;

import io.throng.base.internal.memory.Hot;

/**
 * How fast a path can take bytes, by BBR (draft-ietf-ccwg-bbr). It models the path as a bottleneck bandwidth and a least
 * round trip, and allows that bandwidth times a gain. The gain follows BBR's states: Startup, Drain, and then ProbeBW's
 * cycle of cruising, probing up and coming down.
 *
 * <p>BBR expects a sender that uses all that it is allowed, and prompt acknowledgements. A game sends less, in steps, and
 * its acknowledgements wait for a tick. So this departs from the draft as follows.
 *
 * <ul>
 *   <li>Startup sets no limit, since the world's budget already bounds the sender. The controller returns to Startup
 *       when a probe has gone far past what is being sent.
 *   <li>The sign of a full pipe is a <em>standing queue</em>: even a round's quickest packet was late by more than
 *       jitter explains. The draft's sign, a delivery rate that stops growing, is never seen by a sender under its
 *       limit. In Startup the queue must also grow or overflow, which a longer route does not.
 *   <li>The bandwidth is the mean delivery rate while a queue stands, not the greatest of many samples, which held
 *       acknowledgements would inflate. Cruising stays a little below it.
 *   <li>A probe's gain rises each round instead of being 1.25, so that it reaches the sender's next step, however far
 *       that is, and overshoots little. There is no Refill.
 *   <li>Each probe delays the player's updates for a second. So once probes keep finding the same bandwidth, they are rarer,
 *       unless packets start to cross the path sooner than that bandwidth would let them.
 *   <li>The path's own share of losses is learnt, and ignored up to {@link PathLoss#MAX_SHARE}, where the draft has 2%. Only
 *       losses beyond twice that share end a probe, or show that a queue overflows.
 *   <li>Split bunches that keep losing their later pieces show a queue that overflows, although it never stands. {@link
 *       SentPackets} watches for those.
 *   <li>ProbeRTT runs only when a queue will not drain, since coming down empties it every few seconds.
 *   <li>The congestion window is mostly a time: while acknowledgements are overdue, the limit is {@link #TRICKLE}.
 * </ul>
 *
 * <p>Rates are in bytes a second on the wire. One thread.
 */
public final class Congestion {
    /** The limit while the path is not what holds the sender back. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** The limit while the other end does not acknowledge. It is enough to notice when it does again. */
    public static final int TRICKLE = 1500;

    // These follow the draft.
    private static final int FULL_BW_ROUNDS = 3;
    private static final double DRAIN_GAIN = 0.5;
    private static final double DOWN_GAIN = 0.9;
    private static final long PROBE_WAIT_NS = 2_000_000_000L;
    private static final long MIN_RTT_FILTER_NS = 10_000_000_000L;

    private static final double CRUISE_GAIN = 0.96;
    /** A probe's first round raises the limit by this share, and each later one by more, up to the draft's 25%. */
    private static final double FIRST_UP_STEP = 0.03;

    private static final double UP_STEP_GROWTH = 1.5;
    private static final double MAX_UP_STEP = 0.25;
    /** A probe that ends within this share of the bandwidth that it began with has confirmed it. */
    private static final double CONFIRMING_SHARE = 0.06;

    /** A probe of a confirmed bandwidth ends once it has added this much to two round trips in a row. */
    private static final long PROBE_DELAY_NS = 25_000_000;

    private static final double CONFIRMED_CRUISE_GAIN = 0.97;

    /** The draft's longest wait is 63 rounds. */
    private static final long CONFIRMED_PROBE_WAIT_NS = 63 * 200_000_000L;

    /** The path seems wider if packets are delayed by less than this share of the time that the bottleneck would take for one, or if
     * the least round trip falls by more. */
    private static final double WIDER_DELAY_SHARE = 0.35;

    /** A probe that has come to this many times the delivery rate has found no bottleneck. */
    private static final double UNLIMITED_GAIN = 4;
    /** The gain is set to empty a queue in this time, but is kept between Drain's and Down's. */
    private static final double DRAIN_NS = 2e9;

    private static final long MAX_PAUSE_NS = 200_000_000;

    /** A late round without loss that delivered less than this share of the bandwidth may be a stall, and alone says nothing of the path. */
    private static final double STALL_SHARE = 0.6;

    /** If a queue has not shrunk after this long in Down, ProbeRTT halves the rate, to see whether it is a queue at all. */
    private static final long PROBE_RTT_AFTER_NS = 2_000_000_000L;

    private static final long PROBE_RTT_NS = 1_000_000_000;

    /** A queue that stood for this many rounds has measured the bandwidth, though it may be too low by the factor below. */
    private static final int SHORT_QUEUE_ROUNDS = 2;

    private static final double SHORT_QUEUE_ERROR = 1.25;

    /** Even when draining, this gives more than a trickle. */
    private static final double MIN_BANDWIDTH = 3200;

    /** A round with such a gap in it would measure an outage or an idle sender, so it is dropped. */
    private static final long IDLE_NS = 1_000_000_000;
    /** The weight that earlier rounds keep in the delivery rate, while no queue stands. */
    private static final double DELIVERY_MEMORY = 0.6;

    /**
     * A queue keeps the margin that found it, unless that has grown by more than this. A delay close to a margin that wavers would
     * otherwise seem to come and go, and never be found to be a longer route.
     */
    private static final long MARGIN_WAVER_NS = 25_000_000;
    /** Below this a path is thin: one full datagram takes 100 ms. */
    private static final double THIN_BANDWIDTH = 12_000;

    /** The pipe is full once this many packets have been lost beyond twice the path's own share. */
    private static final int FULL_LOSS_COUNT = 4;

    /** TCP's least time-out, in RFC 6298. Pauses and bursts of loss are shorter. */
    private static final long OVERDUE_NS = 1_000_000_000;

    private static final int MIN_WINDOW_PACKETS = 8;
    /** Half as many as {@link SentPackets} remembers. */
    private static final int MAX_WINDOW_PACKETS = 128;

    private enum State {
        STARTUP,
        /** Drain, ProbeBW's Down and ProbeRTT, which differ only in their gain. */
        DOWN,
        CRUISE,
        UP
    }

    /** Without them, round trips are too coarse to show that the path has widened, and so no bandwidth counts as confirmed. */
    private final boolean hasAckDelays;

    @Hot
    private final Round round = new Round();

    @Hot
    private final PathDelay delay;

    @Hot
    private final PathLoss loss = new PathLoss();

    private long lastSampleNs;
    private int limit = UNLIMITED;
    private double bandwidth;

    // While a queue stands these cover the time since it was last judged, and otherwise the last few rounds.
    private double deliveredBytes;
    private double deliveredNs;

    // The queue that stands, since it was last judged.
    private int queueRounds;
    private long queueFromNs;
    private long queueMarginNs;
    private int queueLost;
    private int queuePackets;
    /** In packets, since the queue was last judged or the probe began. */
    private double excessLoss;

    /** The same, since the mean delay was last short. */
    private double delayedLoss;

    private State state = State.STARTUP;
    private long pauseEndNs;
    private long cruiseFromNs;

    /** The smoothed round trip as the last probe began. */
    private long cruiseRttNs;

    private long cruiseMinRttNs;
    private boolean isConfirmed;

    /** Whether it has probed, or been in Startup, since it last began to cruise. */
    private boolean isProbing = true;

    /** What the bandwidth was as the last probe began. */
    private double probedBandwidth;

    private double upStep;

    /** @param hasAckDelays whether round trips leave out the time that the other end held an acknowledgement */
    Congestion(boolean hasAckDelays, long nowNs) {
        this.hasAckDelays = hasAckDelays;
        delay = new PathDelay(nowNs);
        lastSampleNs = nowNs - 2 * IDLE_NS;
    }

    /**
     * The limit, which may be {@link #UNLIMITED} or {@link #TRICKLE}.
     *
     * @param inFlight how many packets were sent after the newest that has been acknowledged
     * @param waitedNs how long ago the first of them was
     */
    int bytesPerSecond(long inFlight, long waitedNs) {
        boolean isOverdue = inFlight >= MIN_WINDOW_PACKETS && waitedNs > delay.lastNs + OVERDUE_NS;
        return isOverdue || inFlight >= MAX_WINDOW_PACKETS ? TRICKLE : limit;
    }

    /** Whether a queue has just been found, so that whatever can wait should. The lower limit alone takes a second to drain it. */
    boolean wantsPause(long nowNs) {
        return state == State.DOWN && nowNs - pauseEndNs < 0;
    }

    void onLost() {
        round.lost++;
    }

    /** Bursts keep overflowing a queue. The rate that gets through is then the best that is known of the bandwidth. */
    void onOverflow() {
        if (state != State.DOWN && deliveredNs > 0) {
            enterDown(0);
        }
    }

    /** @param wasGivenUp whether {@link #onLost} has been told of this packet */
    void onArrived(int wireBytes, boolean wasGivenUp) {
        round.bytes += wireBytes;
        round.arrived++;
        round.lost -= wasGivenUp ? 1 : 0;
    }

    /** See {@link PathDelay#onHeard}. */
    void onHeard(long nowNs) {
        delay.onHeard(nowNs);
    }

    /** Follows {@link #onArrived} for the newest packet of an acknowledgement, which arrived at {@code nowNs}. */
    void onRoundTrip(long rttNs, long nowNs) {
        boolean wasIdle = nowNs - lastSampleNs > IDLE_NS;
        long leastOfTwoNs = Math.min(rttNs, delay.lastNs);
        lastSampleNs = nowNs;
        delay.onRoundTrip(rttNs, !wasIdle);
        if (!wasIdle) {
            round.onRoundTrip(rttNs);
        } else {
            round.start(nowNs);
            // A low limit can leave gaps in which no round ever ends. A queue drains in such a gap.
            if (state == State.DOWN) {
                queueRounds = 0;
                enterCruise(false, nowNs);
            }
        }
        if (state == State.UP && isConfirmed && leastOfTwoNs - cruiseRttNs > PROBE_DELAY_NS && !seemsWider()) {
            // The bandwidth is known, so the queue need not stand for a whole round.
            enterDown(bandwidth);
        }
        if (round.isOver(nowNs)) {
            if (queueRounds == 0 || delay.marginNs() - queueMarginNs > MARGIN_WAVER_NS) {
                queueMarginNs = delay.marginNs();
            }
            if (round.leastNs - delay.minNs > queueMarginNs) {
                onQueuedRound(round.lengthNs(nowNs));
            } else {
                onClearRound(round.lengthNs(nowNs), nowNs);
            }
            watchOverflow();
            round.start(nowNs);
        }
    }

    /**
     * When a path narrows, a short queue of large packets may overflow without ever seeming to stand, because their sizes pass for
     * jitter. It still shows as a long mean delay together with losses.
     */
    private void watchOverflow() {
        boolean isDelayed = state != State.STARTUP && delay.meanExcessNs() > 2 * PathDelay.QUEUE_NS;
        delayedLoss = isDelayed ? Math.max(0, delayedLoss + loss.excessIn(round)) : 0;
        if (delayedLoss >= 2 * FULL_LOSS_COUNT && state != State.DOWN) {
            delayedLoss = 0;
            enterDown(0);
        }
    }

    private void onClearRound(long roundNs, long nowNs) {
        boolean queueWasLong = queueRounds >= SHORT_QUEUE_ROUNDS;
        if (state == State.DOWN && queueWasLong) {
            // A sender that is far under its limit drains a queue before it is judged, but the path was full meanwhile.
            bandwidth = Math.min(bandwidth, Math.max(MIN_BANDWIDTH, SHORT_QUEUE_ERROR * deliveryRate()));
        }
        addDelivery(DELIVERY_MEMORY, roundNs);
        if (state == State.UP) {
            addExcessLoss();
        } else if (queueRounds == 0 && state != State.DOWN) {
            // Losses are found late, so those just after a queue are the queue's, and not the path's own.
            loss.learn(round, state != State.STARTUP && bandwidth < THIN_BANDWIDTH);
        }
        queueRounds = 0;
        if (loss.share() > PathLoss.MAX_SHARE) {
            // This much is a policer, or a queue that has been full since before the least round trip was measured.
            loss.set(0);
            enterDown(0);
        } else if (state == State.UP && excessLoss >= FULL_LOSS_COUNT) {
            enterDown(bandwidth);
        } else if (state == State.DOWN) {
            enterCruise(queueWasLong, nowNs);
        } else if (state == State.UP
                || (state == State.CRUISE
                        && nowNs - cruiseFromNs
                                >= (isConfirmed && !seemsWider() ? CONFIRMED_PROBE_WAIT_NS : PROBE_WAIT_NS))) {
            probe();
        }
    }

    private void enterCruise(boolean queueWasLong, long nowNs) {
        excessLoss = 0;
        state = State.CRUISE;
        // A queue that came while cruising may have been only a stall, so it does not put off the next probe.
        cruiseFromNs = isProbing || queueWasLong ? nowNs : cruiseFromNs;
        cruiseMinRttNs = delay.minNs;
        isConfirmed = hasAckDelays
                && !loss.isHeavy()
                && (isProbing || isConfirmed)
                && Math.abs(bandwidth / probedBandwidth - 1) < CONFIRMING_SHARE;
        isProbing = false;
        limit = (int) (bandwidth * (isConfirmed ? CONFIRMED_CRUISE_GAIN : CRUISE_GAIN));
        upStep = FIRST_UP_STEP;
    }

    /** Raises the limit for the next round, or lifts it. */
    private void probe() {
        boolean isUnused = limit > UNLIMITED_GAIN * Math.max(bandwidth, deliveryRate());
        isProbing = true;
        isConfirmed &= deliveryRate() < bandwidth * (1 + 2 * CONFIRMING_SHARE);
        probedBandwidth = bandwidth;
        cruiseRttNs = state == State.CRUISE ? delay.smoothedNs : cruiseRttNs;
        state = isUnused ? State.STARTUP : State.UP;
        // A rising delay may be the start of a queue, so the probe slows down.
        upStep = round.leastNs - round.previousLeastNs > delay.marginNs() / 4
                ? Math.max(FIRST_UP_STEP, upStep / 2)
                : upStep;
        limit = isUnused ? UNLIMITED : (int) (limit * (1 + upStep));
        upStep = Math.min(MAX_UP_STEP, upStep * UP_STEP_GROWTH);
    }

    private boolean seemsWider() {
        double packetNs = round.bytes * 1e9 / Math.max(1, round.arrived) / bandwidth;
        return delay.meanExcessNs() < WIDER_DELAY_SHARE * packetNs
                || cruiseMinRttNs - delay.minNs > WIDER_DELAY_SHARE * packetNs;
    }

    private void onQueuedRound(long roundNs) {
        if (state == State.CRUISE || state == State.UP) {
            // One round cannot lower the bandwidth much, since the sender may only have had less to send.
            addDelivery(DELIVERY_MEMORY, roundNs);
            boolean wasStall = round.lost <= 0 && round.bytes * 1e9 / roundNs < bandwidth * STALL_SHARE;
            enterDown(state == State.UP || wasStall ? bandwidth : bandwidth * CRUISE_GAIN);
        }
        long marginNs = delay.marginNs();
        if (queueRounds == 0 || round.leastNs < queueFromNs - marginNs) {
            watchQueue();
        }
        // A longer route can show in two steps, one for each direction, so growth counts from the second round.
        queueFromNs = queueRounds == 1 ? Math.max(queueFromNs, round.leastNs) : queueFromNs;
        addDelivery(1, roundNs);
        addExcessLoss();
        queueLost += round.lost;
        queuePackets += round.packets();
        // Once the rate has come down, moderate loss may be the path's own, which only ProbeRTT can show.
        boolean overflows =
                excessLoss >= FULL_LOSS_COUNT && (state != State.DOWN || queueLost > PathLoss.MAX_SHARE * queuePackets);
        boolean isFull = round.leastNs > queueFromNs + marginNs || overflows;
        if (++queueRounds >= FULL_BW_ROUNDS && isFull) {
            enterDown(0);
            watchQueue();
            queueRounds = 1;
        } else if (deliveredNs > (state == State.STARTUP ? MIN_RTT_FILTER_NS : PROBE_RTT_AFTER_NS + PROBE_RTT_NS)) {
            // A delay that neither grows, overflows nor drains is a longer route, and what was lost on it is its own.
            delay.minNs = round.leastNs;
            loss.set((double) queueLost / queuePackets);
            state = State.STARTUP;
            limit = UNLIMITED;
        } else if (state == State.DOWN) {
            limit = deliveredNs > PROBE_RTT_AFTER_NS ? (int) (bandwidth * DRAIN_GAIN) : drainingLimit();
        }
    }

    /** Starts to judge the queue afresh, from its present length. */
    private void watchQueue() {
        queueRounds = 0;
        queueFromNs = round.leastNs;
        queueLost = 0;
        queuePackets = 0;
        excessLoss = 0;
        deliveredBytes = 0;
        deliveredNs = 0;
    }

    private void enterDown(double leastBandwidth) {
        bandwidth = Math.max(Math.max(leastBandwidth, MIN_BANDWIDTH), deliveryRate());
        // Startup may never have seen the path empty, so the queue may be longer than it seems.
        limit = state == State.STARTUP ? (int) (bandwidth * DRAIN_GAIN) : drainingLimit();
        pauseEndNs = state == State.DOWN
                ? pauseEndNs
                : lastSampleNs + Math.min(MAX_PAUSE_NS, 2 * (delay.lastNs - delay.minNs));
        state = State.DOWN;
    }

    private int drainingLimit() {
        double gain = 1 - (round.leastNs - delay.minNs) / DRAIN_NS;
        return (int) (bandwidth * Math.max(DRAIN_GAIN, Math.min(DOWN_GAIN, gain)));
    }

    private void addExcessLoss() {
        excessLoss = Math.max(0, excessLoss + loss.excessIn(round));
    }

    private void addDelivery(double memory, long roundNs) {
        deliveredBytes = deliveredBytes * memory + round.bytes;
        deliveredNs = deliveredNs * memory + roundNs;
    }

    /** What the path loses at random has used the bottleneck too, or the limit would fall by that share each cycle. */
    private double deliveryRate() {
        return deliveredBytes * 1e9 / deliveredNs / (1 - loss.share());
    }
}
