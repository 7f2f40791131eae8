package io.throng.loadtest.internal.bots;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.model.Vector3;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShownPathTest {
    private static final long TICK = 1000;

    private final WriteLog log = new WriteLog();
    private final ShownPath path = new ShownPath(log, TICK);
    private final List<Long> latencies = new ArrayList<>();

    @Test
    void aPoseThatTrailsByAFixedTimeGivesThatTimeForEveryWrite() {
        for (int tick = 0; tick < 600; tick++) {
            log.add(new int[] {10 * tick, 0, 0}, tick * TICK);
            look(Math.max(0, 10 * tick - 25), tick * TICK);
        }

        // The pose had passed writes 1 to 596 by the last look.
        assertThat(latencies).hasSize(596).containsOnly(2500L);
    }

    @Test
    void aViewersStallCountsForEveryWriteThatItHeldUp() {
        write(0, 10, 20);
        look(0, 2 * TICK);
        look(20, 50 * TICK);

        assertThat(latencies).containsExactly(48_500L, 48_000L);
    }

    @Test
    void aPathThatRetracesItselfIsFollowedInOrder() {
        write(0);
        look(0, 0);
        int tick = 1;
        for (int x : new int[] {10, 20, 10, 0}) {
            log.add(new int[] {x, 0, 0}, tick++ * TICK);
        }
        for (int x : new int[] {10, 20, 10, 0}) {
            look(x, tick++ * TICK);
        }
        assertThat(latencies).containsExactly(4000L, 4000L, 4000L, 4000L);
    }

    @Test
    void writesThatPassWhileThePoseIsOffThePathOrOutOfSightAreNotReported() {
        write(0, 10, 20, 30, 40);
        look(0, 4 * TICK);
        look(5000, 5 * TICK);
        look(20, 6 * TICK);
        path.forget();
        look(30, 7 * TICK);
        look(40, 8 * TICK);

        assertThat(latencies).containsExactly(4000L);
    }

    @Test
    void writesThatAStallSkippedAreAllTimedFromWhenTheNextPoseIsReceived() {
        write(0, 10, 20, 30, 40);
        receive(10, 4 * TICK);
        receive(10, 5 * TICK);
        receive(40, 9 * TICK);

        assertThat(latencies).containsExactly(7000L, 6000L, 5000L);
    }

    @Test
    void aPoseThatIsPartOfTheWayToAWriteIsChargedForTheRest() {
        write(0, 10, 20, 30);
        receive(0, 0);
        receive(7, 2 * TICK);
        receive(17, 3 * TICK);
        receive(21, 4 * TICK);

        assertThat(latencies).as("one unit past a write may be only rounding").containsExactly(1300L, 1300L);
    }

    private void receive(double x, long nowNs) {
        path.receive(new Vector3(x, 0, 0), nowNs, (dueNs, passedNs) -> latencies.add(passedNs - dueNs));
    }

    private void write(int... xs) {
        for (int tick = 0; tick < xs.length; tick++) {
            log.add(new int[] {xs[tick], 0, 0}, tick * TICK);
        }
    }

    private void look(double x, long nowNs) {
        path.look(new Vector3(x, 0, 0), nowNs, (dueNs, passedNs) -> latencies.add(passedNs - dueNs));
    }
}
