package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PathDelayTest {
    private static final long MS = 1_000_000;

    private final PathDelay delay = new PathDelay(0);
    private long nowNs;

    @Test
    void theMarginIsTheTimeBetweenAcknowledgementsButFrom40To400Ms() {
        hearEvery(100);
        assertThat(delay.marginNs()).isCloseTo(100 * MS, within(MS));
        hearEvery(10);
        assertThat(delay.marginNs()).isEqualTo(40 * MS);
        hearEvery(5000);
        assertThat(delay.marginNs()).isCloseTo(400 * MS, within(MS));
    }

    @Test
    void jitterWidensTheMargin() {
        hearEvery(10);

        for (int i = 0; i < 200; i++) {
            delay.onRoundTrip((i % 2 == 0 ? 50 : 80) * MS, true);
        }

        assertThat(delay.marginNs()).isCloseTo((40 + 30) * MS, within(MS));
    }

    @Test
    void oneLongDelayCountsAsOnly80MsOfJitter() {
        hearEvery(10);
        delay.onRoundTrip(50 * MS, false);

        delay.onRoundTrip(5000 * MS, true);

        assertThat(delay.marginNs()).isEqualTo(40 * MS + 80 * MS / 16);
    }

    @Test
    void aSampleAfterAGapAddsNoJitter() {
        hearEvery(10);

        delay.onRoundTrip(900 * MS, false);

        assertThat(delay.marginNs()).isEqualTo(40 * MS);
    }

    @Test
    void theMeanExcessIsMeasuredFromTheLeastRoundTrip() {
        delay.onRoundTrip(50 * MS, false);

        for (int i = 0; i < 100; i++) {
            delay.onRoundTrip(120 * MS, true);
        }

        assertThat(delay.meanExcessNs()).isCloseTo(70 * MS, within(MS));
    }

    private void hearEvery(int periodMs) {
        for (int i = 0; i < 100; i++) {
            nowNs += periodMs * MS;
            delay.onHeard(nowNs);
        }
    }
}
