package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The controller's rules, one round at a time. {@link CongestionTest} checks what they add up to on a simulated path.
 * Each round here is 200 ms long and acknowledges ten packets.
 */
class CongestionRulesTest {
    private static final long MS = 1_000_000;
    private static final int RATE = 50_000;
    private static final int EMPTY_RTT_MS = 50;

    private Congestion congestion = new Congestion(true, 0);
    private long nowNs;

    @BeforeEach
    void measureTheEmptyPath() {
        congestion.onRoundTrip(EMPTY_RTT_MS * MS, nowNs);
        rounds(20, EMPTY_RTT_MS);
    }

    @Test
    void aQueueThatGrowsForThreeRoundsEndsStartupAtHalfTheDeliveryRate() {
        rounds(1, 150);
        rounds(1, 250);
        assertThat(limit()).isEqualTo(Congestion.UNLIMITED);

        rounds(1, 350);

        assertLimit(0.5 * RATE);
    }

    @Test
    void aQueueThatOverflowsEndsStartupWithoutGrowing() {
        for (int i = 0; i < 3; i++) {
            round(150, RATE, 2);
        }

        assertLimit(0.5 * RATE);
    }

    @Test
    void aDelayThatNeitherGrowsNorOverflowsNeverSetsALimit() {
        for (int i = 0; i < 100; i++) {
            rounds(1, 350);
            assertThat(limit()).isEqualTo(Congestion.UNLIMITED);
        }
    }

    @Test
    void findingAQueuePausesTheSenderForAtMost200Ms() {
        assertThat(congestion.wantsPause(nowNs)).isFalse();

        fillThePath(RATE, 0);

        assertThat(congestion.wantsPause(nowNs + 199 * MS)).isTrue();
        assertThat(congestion.wantsPause(nowNs + 200 * MS)).isFalse();
    }

    @Test
    void theBandwidthIsNeverTakenForLessThan3200BytesASecond() {
        fillThePath(1000, 0);

        assertLimit(0.5 * 3200);
    }

    @Test
    void theLimitIsSetToDrainTheQueueInTwoSeconds() {
        fillThePath(RATE, 0);

        rounds(1, EMPTY_RTT_MS + 600);

        assertLimit((1 - 600 / 2000.0) * RATE);
    }

    @Test
    void aDelayThatWillNotDrainIsTriedAtHalfTheRateAndThenTakenForALongerRoute() {
        fillThePath(RATE, 0);

        rounds(10, EMPTY_RTT_MS + 300);
        assertLimit((1 - 300 / 2000.0) * RATE);
        rounds(5, EMPTY_RTT_MS + 300);
        assertLimit(0.5 * RATE);
        rounds(1, EMPTY_RTT_MS + 300);
        assertThat(limit()).isEqualTo(Congestion.UNLIMITED);
    }

    @Test
    void aSecondWithoutAcknowledgementsCountsAsHavingDrainedTheQueue() {
        fillThePath(RATE, 0);

        congestion.onRoundTrip(350 * MS, nowNs + 1001 * MS);

        assertLimit(0.96 * RATE);
    }

    @Test
    void itCruisesForTwoSecondsAndThenProbesInGrowingSteps() {
        cruise();

        rounds(9, EMPTY_RTT_MS);
        assertLimit(0.96 * RATE);
        rounds(1, EMPTY_RTT_MS);
        assertLimit(0.96 * RATE * 1.03);
        rounds(1, EMPTY_RTT_MS);
        assertLimit(0.96 * RATE * 1.03 * 1.045);
    }

    @Test
    void aProbeThatFindsNoBottleneckLiftsTheLimit() {
        startAProbe();

        rounds(12, EMPTY_RTT_MS);

        assertThat(limit()).isEqualTo(Congestion.UNLIMITED);
    }

    @Test
    void theFourthExcessLossEndsAProbe() {
        startAProbe();

        round(EMPTY_RTT_MS, RATE, 3);
        assertThat(limit()).isGreaterThan(RATE);
        round(EMPTY_RTT_MS, RATE, 1);
        assertLimit(0.9 * RATE);
    }

    @Test
    void aConfirmedBandwidthIsProbedOnlyAfter63Rounds() {
        findTheSameBandwidthAgain();

        // A packet of 1,000 bytes takes 20 ms at the bottleneck, so 10 ms of delay agrees with the bandwidth.
        rounds(62, EMPTY_RTT_MS + 10);
        assertLimit(0.97 * RATE);
        rounds(1, EMPTY_RTT_MS + 10);
        assertLimit(0.97 * RATE * 1.03);
    }

    @Test
    void aConfirmedBandwidthIsProbedAfterTwoSecondsIfPacketsCrossTooQuicklyForIt() {
        findTheSameBandwidthAgain();

        rounds(10, EMPTY_RTT_MS);

        assertLimit(0.97 * RATE * 1.03);
    }

    @Test
    void withoutAckDelaysNoBandwidthIsConfirmed() {
        congestion = new Congestion(false, nowNs);
        measureTheEmptyPath();

        findTheSameBandwidthAgain();

        assertLimit(0.96 * RATE);
    }

    @Test
    void oneLateRoundWhileCruisingLowersTheBandwidthByOnlyFourPercent() {
        cruise();

        round(150, RATE * 7 / 10, 0);

        assertLimit(0.9 * 0.96 * RATE);
    }

    @Test
    void aStallWhileCruisingDoesNotLowerTheBandwidth() {
        cruise();

        round(150, RATE / 5, 0);

        assertLimit(0.9 * RATE);
    }

    @Test
    void randomLossSetsNoLimitAndCountsTowardTheBandwidth() {
        for (int i = 0; i < 200; i++) {
            round(EMPTY_RTT_MS, RATE, 2);
            assertThat(limit()).isEqualTo(Congestion.UNLIMITED);
        }

        fillThePath(RATE, 2);

        assertLimit(0.5 * RATE * 12 / 10);
    }

    @Test
    void losingHalfOfThePacketsWithNoQueueIsTakenForAPolicer() {
        for (int i = 0; i < 20 && limit() == Congestion.UNLIMITED; i++) {
            round(EMPTY_RTT_MS, RATE, 10);
        }

        assertLimit(0.5 * RATE);
    }

    @Test
    void burstsThatOverflowSetALimitOnlyOnceARateHasBeenMeasured() {
        var fresh = new Congestion(true, 0);

        fresh.onOverflow();
        congestion.onOverflow();

        assertThat(fresh.bytesPerSecond(0, 0)).isEqualTo(Congestion.UNLIMITED);
        assertLimit(0.5 * RATE);
    }

    @Test
    void theLimitIsATrickleWhileEightPacketsAreASecondLateOr128AreInFlight() {
        long dueNs = (EMPTY_RTT_MS + 1000) * MS;

        assertThat(congestion.bytesPerSecond(8, dueNs + 1)).isEqualTo(Congestion.TRICKLE);
        assertThat(congestion.bytesPerSecond(8, dueNs)).isEqualTo(Congestion.UNLIMITED);
        assertThat(congestion.bytesPerSecond(7, dueNs + 1)).isEqualTo(Congestion.UNLIMITED);
        assertThat(congestion.bytesPerSecond(128, 0)).isEqualTo(Congestion.TRICKLE);
        assertThat(congestion.bytesPerSecond(127, 0)).isEqualTo(Congestion.UNLIMITED);
    }

    private void fillThePath(int bytesPerSecond, int lostEachRound) {
        for (int rttMs = 150; rttMs <= 350; rttMs += 100) {
            round(rttMs, bytesPerSecond, lostEachRound);
        }
    }

    private void cruise() {
        fillThePath(RATE, 0);
        rounds(1, EMPTY_RTT_MS);
    }

    private void startAProbe() {
        cruise();
        rounds(10, EMPTY_RTT_MS);
    }

    private void findTheSameBandwidthAgain() {
        startAProbe();
        rounds(1, 150);
        rounds(1, EMPTY_RTT_MS);
    }

    private void rounds(int count, int rttMs) {
        for (int i = 0; i < count; i++) {
            round(rttMs, RATE, 0);
        }
    }

    private void round(int rttMs, int bytesPerSecond, int lost) {
        for (int i = 0; i < lost; i++) {
            congestion.onLost();
        }
        for (int i = 0; i < 10; i++) {
            nowNs += 20 * MS;
            congestion.onHeard(nowNs);
            congestion.onArrived(bytesPerSecond / 50, false);
            congestion.onRoundTrip(rttMs * MS, nowNs);
        }
    }

    private int limit() {
        return congestion.bytesPerSecond(0, 0);
    }

    /** The controller rounds down at each change. */
    private void assertLimit(double bytesPerSecond) {
        assertThat((double) limit()).isCloseTo(bytesPerSecond, within(3.0));
    }
}
