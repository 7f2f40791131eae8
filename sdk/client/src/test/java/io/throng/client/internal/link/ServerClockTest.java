package io.throng.client.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerClockTest {
    private static final long TICK_NS = 33_333_333;
    private static final long ONE_WAY_NS = 40_000_000;

    private final ServerClock clock = new ServerClock();
    private final SplittableRandom random = new SplittableRandom(1);
    private long gameNs;
    private long localNs = -987_654_321_000L;

    @ParameterizedTest
    @ValueSource(longs = {0, 30})
    void itIsSteadyUnderJitterAndAsExactAfterThirtyDays(long days) {
        gameNs = Duration.ofDays(days).toNanos();
        run(300, 0);

        for (int tick = 0; tick < 900; tick++) {
            double before = clock.seconds();
            run(1, 0);
            assertThat(clock.seconds() - before).isCloseTo(TICK_NS / 1e9, within(0.002));
            assertThat(clock.seconds()).isCloseTo(trueSeconds(), within(0.004));
        }
        assertThat(clock.latenessSeconds()).isBetween(0.07, 0.12);
    }

    @Test
    void itFollowsALocalClockThatRunsFast() {
        run(20_000, TICK_NS / 1000);

        assertThat(clock.seconds()).isCloseTo(trueSeconds(), within(0.01));
    }

    @Test
    void whenTheServerStallsItNeverGoesBackAndIsRightAgainSoonAfter() {
        run(300, 0);
        localNs += 2_000_000_000L;
        for (int tick = 0; tick < 300; tick++) {
            double before = clock.seconds();
            run(1, 0);
            assertThat(clock.seconds()).isGreaterThanOrEqualTo(before);
        }

        assertThat(clock.seconds()).isCloseTo(trueSeconds(), within(0.01));
    }

    @Test
    void itIsZeroUntilAPacketArrivesAndThenAddsTheOneWayDelay() {
        clock.advance(ONE_WAY_NS, localNs);
        assertThat(clock.seconds()).isZero();

        clock.onPacket(5_000_000_000L, localNs);
        clock.advance(ONE_WAY_NS, localNs + 10_000_000);

        assertThat(clock.seconds()).isCloseTo(5.05, within(1e-9));
    }

    @Test
    void inSilenceItStopsTwoSecondsPastTheNewestTick() {
        clock.onPacket(5_000_000_000L, localNs);
        clock.advance(ONE_WAY_NS, localNs);

        clock.advance(ONE_WAY_NS, localNs + 60_000_000_000L);

        assertThat(clock.seconds()).isCloseTo(7.04, within(1e-9));
    }

    @Test
    void aSmallErrorIsClosedAtATwentiethOfRealTimeAndALargeOneAtOnce() {
        clock.onPacket(5_000_000_000L, localNs);
        clock.advance(0, localNs);

        clock.onPacket(5_300_000_000L, localNs + 200_000_000);
        clock.advance(0, localNs + 200_000_000);
        assertThat(clock.seconds()).isCloseTo(5.21, within(1e-9));

        clock.onPacket(6_000_000_000L, localNs + 400_000_000);
        clock.advance(0, localNs + 400_000_000);
        assertThat(clock.seconds()).isCloseTo(6, within(1e-9));
    }

    /** Each packet takes 40 to 100 ms, and the client looks 100 ms after it was sent. */
    private void run(int ticks, long driftNs) {
        for (int tick = 0; tick < ticks; tick++) {
            gameNs += TICK_NS;
            localNs += TICK_NS + driftNs;
            clock.onPacket(gameNs, localNs + ONE_WAY_NS + random.nextLong(60_000_000));
            clock.advance(ONE_WAY_NS, localNs + 100_000_000);
        }
    }

    private double trueSeconds() {
        return gameNs / 1e9 + 0.1;
    }
}
