package io.throng.engine.internal.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class WorldClockTest {
    private final WorldClock clock = new WorldClock(30, 0);

    @Test
    void gameTimeDoesNotDriftWhenATickIsNotAWholeNumberOfNanoseconds() {
        for (int tick = 0; tick < 30 * 3600; tick++) {
            clock.beginTick();
        }

        assertThat(clock.seconds()).isEqualTo(3600);
        assertThat(clock.gameNs()).isEqualTo(Duration.ofHours(1).toNanos());
    }

    @Test
    void aChangeBelongsToTheRunningTickUntilThatTickIsPublished() {
        assertThat(clock.nextTick()).isEqualTo(1);
        clock.beginTick();
        assertThat(clock.nextTick()).isEqualTo(1);

        clock.onPublished();

        assertThat(clock.tick()).isEqualTo(1);
        assertThat(clock.nextTick()).isEqualTo(2);
    }

    @Test
    void callsAreNumberedFromOnePublicationToTheNext() {
        assertThat(clock.nextOrder()).isEqualTo(1);
        clock.beginTick();
        assertThat(clock.nextOrder()).isEqualTo(2);

        clock.onPublished();

        assertThat(clock.nextOrder()).isEqualTo(1);
    }

    @Test
    void inputTimeMovesWhileGameTimeStandsStill() {
        clock.onInput(5_000);

        assertThat(clock.inputNs()).isEqualTo(5_000);
        assertThat(clock.gameNs()).isZero();
    }
}
