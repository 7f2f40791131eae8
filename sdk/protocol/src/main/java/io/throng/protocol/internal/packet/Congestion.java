package io.throng.protocol.internal.packet;

import io.throng.base.internal.memory.Hot;

/**
 * Decides how fast a sender may send. The algorithm is BBR (draft-ietf-ccwg-bbr), which models a path as a bottleneck
 * bandwidth and a least round trip, and allows that bandwidth times a gain. The gain follows BBR's states: Startup,
 * Drain, and then ProbeBW's cycle of Cruise, Up and Down. The controller decides once in each {@link Round}.
 *
 * <p>BBR expects a sender that uses all that it is allowed, and prompt acknowledgements. A game usually sends less than
 * it may, changes its rate in large steps, and gets acknowledgements that have waited for a tick. So this class differs
 * from the draft:
 *
 * <ul>
 *   <li>Startup sets no limit, since the world's budget already bounds the sender. The controller returns to Startup
 *       when a probe has raised the limit far above what is being sent.
 *   <li>The sign of a full path is a <em>standing queue</em>: even the quickest packet of a round was later than jitter
 *       explains. The draft's sign is a delivery rate that stops growing, which says nothing when the sender is under
 *       its limit. In Startup the queue must also grow or overflow, which tells it apart from a longer route.
 *   <li>The bandwidth is the mean delivery rate while a queue stands. The draft takes the greatest of many samples,
 *       which held acknowledgements would inflate. Cruise stays a little below the bandwidth, where the draft's gain is
 *       1.
 *   <li>A probe's gain rises each round, where the draft's is 1.25. The probe therefore reaches the sender's next
 *       higher rate, however far off that is, and overshoots it little. There is no Refill state.
 *   <li>Each probe delays the player's updates for a second. So once a probe finds the same bandwidth again, that
 *       bandwidth is <em>confirmed</em> and probes become rarer, unless packets start to cross the path sooner than it
 *       would allow.
 *   <li>{@link PathLoss} learns the path's random loss, which is ignored up to {@link PathLoss#MAX_SHARE}, where the
 *       draft tolerates 2%. Only losses beyond twice the learnt share end a probe, or show that a queue overflows.
 *   <li>A bunch that spans several packets can overflow a queue that never stands. {@link SentPackets} watches for
 *       bunches that keep losing their later pieces, and calls {@link #onOverflow}.
 *   <li>ProbeRTT runs only when a queue will not drain, since Down already empties the queue every few seconds.
 *   <li>There is no congestion window in bytes. While acknowledgements are overdue, or too many packets are in flight,
 *       the limit is {@link #TRICKLE}.
 * </ul>
 *
 * <p>Rates are in bytes a second, including the IP and UDP headers. One thread.
 */
public final class Congestion {
    /** The limit while the path is not what holds the sender back. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    /** The limit while the other end acknowledges nothing. It allows just enough to find out when the path is back. */
    public static final int TRICKLE = 1500;

    // These follow the draft.
    private static final int FULL_BW_ROUNDS = 3;
    private static final double DRAIN_GAIN = 0.5;
    private static final double DOWN_GAIN = 0.9;
    private static final long PROBE_WAIT_NS = 2_000_000_000L;
    private static final long MIN_RTT_FILTER_NS = 10_000_000_000L;

    private static final double CRUISE_GAIN = 0.96;
    /** A probe's first round raises the limit by this share. Each later round adds more, up to the draft's 25%. */
    private static final double FIRST_UP_STEP = 0.03;

    private static final double UP_STEP_GROWTH = 1.5;
    private static final double MAX_UP_STEP = 0.25;

    /** A probe slows down if a round's least round trip has risen by more than the margin divided by this. */
    private static final int RISING_DELAY_DIVISOR = 4;

    private static final double UP_STEP_BACKOFF = 0.5;

    /** A probe that ends within this share of the bandwidth that it began with has confirmed it. */
    private static final double CONFIRMING_SHARE = 0.06;

    /** A bandwidth is no longer confirmed once the path delivers this many times as much. */
    private static final double UNCONFIRMING_GAIN = 1 + 2 * CONFIRMING_SHARE;

    /** A probe of a confirmed bandwidth ends once two round trips in a row are this much longer than before it. */
    private static final long PROBE_DELAY_NS = 25_000_000;

    private static final double CONFIRMED_CRUISE_GAIN = 0.97;

    /** The draft's longest wait is 63 rounds. */
    private static final long CONFIRMED_PROBE_WAIT_NS = 63 * Round.LEAST_NS;

    /**
     * A share of the time that one packet takes to cross the bottleneck. The path seems to have widened if the mean
     * queueing delay is less than this, or if the least round trip has fallen by more than this.
     */
    private static final double WIDER_DELAY_SHARE = 0.35;

    /** A probe whose limit reaches this many times the delivery rate has found no bottleneck. */
    private static final double UNLIMITED_GAIN = 4;
    /** In Down, the gain is chosen to empty the queue in this time, but stays between Drain's gain and Down's. */
    private static final double DRAIN_NS = 2e9;

    /** A {@link #wantsPause pause} lasts this many times the queue's delay, up to the maximum below. */
    private static final int PAUSE_PER_DELAY = 2;

    private static final long MAX_PAUSE_NS = 200_000_000;

    /**
     * A late round that lost nothing and delivered less than this share of the bandwidth may be a stall at either end,
     * so it does not lower the bandwidth.
     */
    private static final double STALL_SHARE = 0.6;

    /**
     * If a delay has not shrunk after this long in Down, ProbeRTT halves the rate to see whether the delay is a queue.
     */
    private static final long PROBE_RTT_AFTER_NS = 2_000_000_000L;

    private static final long PROBE_RTT_NS = 1_000_000_000;

    /** A queue that stood for this many rounds has measured the bandwidth, though it may be too low by the factor below. */
    private static final int SHORT_QUEUE_ROUNDS = 2;

    private static final double SHORT_QUEUE_ERROR = 1.25;

    /** Half of this, as in Drain, is still more than {@link #TRICKLE}. */
    private static final double MIN_BANDWIDTH = 3200;

    /** A round with a gap this long between samples would measure an outage or an idle sender, so it is discarded. */
    private static final long IDLE_NS = 1_000_000_000;
    /** The weight that earlier rounds keep in the delivery rate, while no queue stands. */
    private static final double DELIVERY_MEMORY = 0.6;

    /**
     * A queue is measured against the margin with which it was found, unless the margin has since grown by more than
     * this. Otherwise a delay close to a varying margin would seem to come and go, and would never be recognised as a
     * longer route.
     */
    private static final long MARGIN_WAVER_NS = 25_000_000;
    /** Below this a path is thin: one full datagram takes 100 ms. */
    private static final double THIN_BANDWIDTH = 12_000;

    /** The path is full once this many packets have been lost beyond what its random loss explains. */
    private static final int FULL_LOSS_COUNT = 4;

    // A mean queueing delay this long, with this many excess losses, shows a queue that overflows without standing.
    private static final long OVERFLOW_DELAY_NS = 2 * PathDelay.QUEUE_NS;
    private static final int OVERFLOW_LOSS_COUNT = 2 * FULL_LOSS_COUNT;

    /** TCP's least time-out, in RFC 6298. Pauses and bursts of loss are shorter. */
    private static final long OVERDUE_NS = 1_000_000_000;

    private static final int MIN_WINDOW_PACKETS = 8;
    /** Half as many as {@link SentPackets} remembers. */
    private static final int MAX_WINDOW_PACKETS = 128;

    private static final double NS_PER_SECOND = 1e9;

    private enum State {
        STARTUP,
        /** Drain, ProbeBW's Down and ProbeRTT, which differ only in their gain. */
        DOWN,
        CRUISE,
        UP
    }

    /** Without ack delays, round trips are too coarse to show that a path has widened, so no bandwidth is confirmed. */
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

    // The delivery rate. While a queue stands it covers the time since watchQueue, and otherwise the last few rounds.
    private double deliveredBytes;
    private double deliveredNs;

    // What has been seen of the standing queue since watchQueue.
    private int queueRounds;
    private long queueFromNs;
    private long queueMarginNs;
    private int queueLost;
    private int queuePackets;
    /** The packets lost beyond random loss, since {@link #watchQueue} or the start of the probe. */
    private double excessLoss;

    /** The packets lost beyond random loss, since the mean delay was last short. */
    private double delayedLoss;

    private State state = State.STARTUP;
    private long pauseEndNs;
    private long cruiseFromNs;

    /** The smoothed round trip as the last probe began. */
    private long cruiseRttNs;

    private long cruiseMinRttNs;
    private boolean isConfirmed;

    /** Whether the controller has been in Up or Startup since it last began to cruise. */
    private boolean isProbing = true;

    /** What the bandwidth was as the last probe began. */
    private double probedBandwidth;

    private double upStep;

    /** @param hasAckDelays whether round trips leave out the time that the other end held an acknowledgement */
    Congestion(boolean hasAckDelays, long nowNs) {
        this.hasAckDelays = hasAckDelays;
        delay = new PathDelay(nowNs);
        // The first sample then follows a gap, and so starts the first round.
        lastSampleNs = nowNs - 2 * IDLE_NS;
    }

    /**
     * The limit, which may be {@link #UNLIMITED} or {@link #TRICKLE}.
     *
     * @param inFlight how many packets were sent after the newest that has been acknowledged
     * @param waitedNs how long ago the first of those packets was sent
     */
    int bytesPerSecond(long inFlight, long waitedNs) {
        boolean isOverdue = inFlight >= MIN_WINDOW_PACKETS && waitedNs > delay.lastNs + OVERDUE_NS;
        return isOverdue || inFlight >= MAX_WINDOW_PACKETS ? TRICKLE : limit;
    }

    /**
     * Whether a queue has just been found, so that the sender should hold back whatever can wait. The lower limit alone
     * would take a second to drain the queue.
     */
    boolean wantsPause(long nowNs) {
        return state == State.DOWN && nowNs - pauseEndNs < 0;
    }

    void onLost() {
        round.lost++;
    }

    /** Bursts keep overflowing a queue, so the rate that gets through becomes the estimate of the bandwidth. */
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
     * When a path narrows, a short queue of large packets may overflow without seeming to stand, because the packets'
     * different sizes look like jitter. Such a queue still shows as a long mean delay together with losses.
     */
    private void watchOverflow() {
        boolean isDelayed = state != State.STARTUP && delay.meanExcessNs() > OVERFLOW_DELAY_NS;
        delayedLoss = isDelayed ? Math.max(0, delayedLoss + loss.excessIn(round)) : 0;
        if (delayedLoss >= OVERFLOW_LOSS_COUNT && state != State.DOWN) {
            delayedLoss = 0;
            enterDown(0);
        }
    }

    private void onClearRound(long roundNs, long nowNs) {
        boolean queueWasLong = queueRounds >= SHORT_QUEUE_ROUNDS;
        if (state == State.DOWN && queueWasLong) {
            // The queue drained before it was judged full, but the path was full while it stood, so that rate counts.
            bandwidth = Math.min(bandwidth, Math.max(MIN_BANDWIDTH, SHORT_QUEUE_ERROR * deliveryRate()));
        }
        addDelivery(DELIVERY_MEMORY, roundNs);
        if (state == State.UP) {
            addExcessLoss();
        } else if (queueRounds == 0 && state != State.DOWN) {
            // Losses are detected late, so those just after a queue are not learnt as random loss.
            loss.learn(round, state != State.STARTUP && bandwidth < THIN_BANDWIDTH);
        }
        queueRounds = 0;
        if (loss.share() > PathLoss.MAX_SHARE) {
            // So much loss is not random. It is a policer, or a queue that was already full when the least round trip
            // was measured.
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
        isConfirmed &= deliveryRate() < bandwidth * UNCONFIRMING_GAIN;
        probedBandwidth = bandwidth;
        cruiseRttNs = state == State.CRUISE ? delay.smoothedNs : cruiseRttNs;
        state = isUnused ? State.STARTUP : State.UP;
        // A rising delay may be the start of a queue, so the probe slows down.
        upStep = round.leastNs - round.previousLeastNs > delay.marginNs() / RISING_DELAY_DIVISOR
                ? Math.max(FIRST_UP_STEP, upStep * UP_STEP_BACKOFF)
                : upStep;
        limit = isUnused ? UNLIMITED : (int) (limit * (1 + upStep));
        upStep = Math.min(MAX_UP_STEP, upStep * UP_STEP_GROWTH);
    }

    private boolean seemsWider() {
        double packetNs = round.bytes * NS_PER_SECOND / Math.max(1, round.arrived) / bandwidth;
        return delay.meanExcessNs() < WIDER_DELAY_SHARE * packetNs
                || cruiseMinRttNs - delay.minNs > WIDER_DELAY_SHARE * packetNs;
    }

    private void onQueuedRound(long roundNs) {
        if (state == State.CRUISE || state == State.UP) {
            // One round cannot lower the bandwidth much, since the sender may only have had less to send.
            addDelivery(DELIVERY_MEMORY, roundNs);
            boolean wasStall = round.lost <= 0 && round.bytes * NS_PER_SECOND / roundNs < bandwidth * STALL_SHARE;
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
        // In Down, moderate loss may be random, which only ProbeRTT can show.
        boolean overflows =
                excessLoss >= FULL_LOSS_COUNT && (state != State.DOWN || queueLost > PathLoss.MAX_SHARE * queuePackets);
        boolean isFull = round.leastNs > queueFromNs + marginNs || overflows;
        if (++queueRounds >= FULL_BW_ROUNDS && isFull) {
            enterDown(0);
            watchQueue();
            queueRounds = 1;
        } else if (deliveredNs > (state == State.STARTUP ? MIN_RTT_FILTER_NS : PROBE_RTT_AFTER_NS + PROBE_RTT_NS)) {
            // A delay that neither grows, overflows nor drains is a longer route, so its losses were random.
            delay.minNs = round.leastNs;
            loss.set((double) queueLost / queuePackets);
            state = State.STARTUP;
            limit = UNLIMITED;
        } else if (state == State.DOWN) {
            limit = deliveredNs > PROBE_RTT_AFTER_NS ? (int) (bandwidth * DRAIN_GAIN) : drainingLimit();
        }
    }

    /** Starts to measure the queue afresh, from its present length. */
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
                : lastSampleNs + Math.min(MAX_PAUSE_NS, PAUSE_PER_DELAY * (delay.lastNs - delay.minNs));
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

    /** Packets lost at random count as delivered. Otherwise the limit would fall by their share in each cycle. */
    private double deliveryRate() {
        return deliveredBytes * NS_PER_SECOND / deliveredNs / (1 - loss.share());
    }
}
