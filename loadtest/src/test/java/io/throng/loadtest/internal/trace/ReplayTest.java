package io.throng.loadtest.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayTest {
    /** Two metres north in two seconds, a second of swaying on the spot, then a metre east and up. */
    private final Track track = new Track(
            List.of(
                    new Row(1, 0, "a", 0, 0, 0),
                    new Row(2, 2, "a", 0, 2, 0),
                    new Row(3, 3, "a", 0, 1.99, 0),
                    new Row(4, 4, "a", 1, 1.99, 1)),
            0,
            1);

    private final Replay replay = new Replay(track, 0, 0, 0);

    @Test
    void positionsBetweenSamplesAreInterpolated() {
        replay.advance(0.25);
        assertThat(replay.y()).isEqualTo(0.25);

        replay.advance(3.25);
        assertThat(List.of(replay.x(), replay.y(), replay.z())).containsExactly(0.5, 1.99, 0.5);
    }

    @Test
    void atTheEndOfItsTrackAnActorWalksBackFacingTheOtherWay() {
        replay.advance(4);
        replay.advance(0.25);

        assertThat(replay.x()).isEqualTo(0.75);
        assertThat(replay.yaw()).isCloseTo(180, within(1e-9));
    }

    @Test
    void oneStepMaySpanManyRoundTrips() {
        replay.advance(8_000_007);

        assertThat(replay.y()).isEqualTo(1);
    }

    @Test
    void anActorFacesItsWayFromTheStartAndKeepsItsYawWhileStanding() {
        assertThat(replay.yaw()).isCloseTo(90, within(1e-9));

        replay.advance(2);
        replay.advance(0.5);
        replay.advance(0);

        assertThat(replay.yaw()).isCloseTo(90, within(1e-9));
    }

    @Test
    void advancingAllocatesNothing() {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        for (int i = 0; i < 100_000; i++) {
            replay.advance(1 / 30.0);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }
}
