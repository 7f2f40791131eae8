package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LeastRoundTripTest {
    private static final long SECOND = 1_000_000_000L;

    private final LeastRoundTrip least = new LeastRoundTrip();

    @Test
    void aShorterSampleCountsAtOnceAndALongerRouteOnlyAfterEightSeconds() {
        least.add(70, 0);
        least.add(50, 1);
        for (int second = 1; second <= 8; second++) {
            least.add(90, second * SECOND);
            assertThat(least.ns()).isEqualTo(50);
        }

        least.add(90, 9 * SECOND);

        assertThat(least.ns()).isEqualTo(90);
    }

    @Test
    void itWantsEightSamplesAndThenOneEveryTwoSeconds() {
        for (int i = 0; i < 8; i++) {
            assertThat(least.wantsSample(0)).isTrue();
            least.add(50, 0);
        }

        assertThat(least.wantsSample(2 * SECOND)).isFalse();
        assertThat(least.wantsSample(2 * SECOND + 1)).isTrue();
    }
}
