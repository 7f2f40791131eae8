package io.throng.gateway.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.counters.Counters;
import io.throng.gateway.internal.counters.GatewayCounter;
import io.throng.model.internal.messages.Mailbox;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputLimitsTest {
    private static final long SECOND_NS = 1_000_000_000;

    private final Counters counters = new Counters();

    /** Without a budget for uploads, a client may send 400 datagrams and 400,000 bytes a second. */
    private InputLimits limits = new InputLimits(0, 0);

    @Test
    void datagramsOverTheRateAreDroppedUntilTimePasses() {
        assertThat(offer(500, 10, 0)).isEqualTo(400);
        assertThat(counters.get(GatewayCounter.DATAGRAMS_OVER_RATE)).isEqualTo(100);

        assertThat(offer(500, 10, SECOND_NS / 4)).isEqualTo(100);
    }

    @Test
    void fullDatagramsMeetTheByteLimitFirst() {
        assertThat(offer(400, 1200, 0)).isEqualTo(400_000 / 1200);

        assertThat(counters.get(GatewayCounter.DATAGRAMS_OVER_BYTES)).isEqualTo(400 - 400_000 / 1200);
        assertThat(counters.get(GatewayCounter.DATAGRAMS_OVER_RATE)).isZero();
    }

    @Test
    void theBudgetForUploadsIsAddedToTheLimit() {
        // Four times 960 kbit/s is 480,000 bytes a second, or 400 full datagrams.
        limits = new InputLimits(960, 0);

        assertThat(offer(1000, 10, 0)).isEqualTo(800);
    }

    @Test
    void tenSecondsOfExcessAtOnceAreForgivenButNoMore() {
        offer(400 + 10 * 400, 10, 0);
        assertThat(limits.isFlooding()).isFalse();

        offer(1, 10, 0);

        assertThat(limits.isFlooding()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"500, false", "600, true"})
    void aLastingExcessOfOverAHundredDatagramsASecondIsAFlood(int perSecond, boolean isFlood) {
        for (int second = 0; second < 60; second++) {
            offer(perSecond, 10, second * SECOND_NS);
        }

        assertThat(limits.isFlooding()).isEqualTo(isFlood);
    }

    @Test
    void oneMessageBeyondThreeFullOutboxesIsAFloodForGood() {
        assertThat(IntStream.range(0, 3 * Mailbox.MAX_MESSAGES)).allMatch(unused -> limits.takeMessage(0));

        assertThat(limits.takeMessage(0)).isFalse();
        assertThat(limits.takeMessage(60 * SECOND_NS)).isFalse();
        assertThat(limits.isFlooding()).isTrue();
    }

    /** Returns how many of the datagrams were taken. */
    private int offer(int datagrams, int bytes, long nowNs) {
        int taken = 0;
        for (int i = 0; i < datagrams; i++) {
            taken += limits.takeDatagram(bytes, counters, nowNs) ? 1 : 0;
        }
        return taken;
    }
}
