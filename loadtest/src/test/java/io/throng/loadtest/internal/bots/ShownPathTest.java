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

    private void write(int... xs) {
        for (int tick = 0; tick < xs.length; tick++) {
            log.add(new int[] {xs[tick], 0, 0}, tick * TICK);
        }
    }

    private void look(double x, long nowNs) {
        path.look(new Vector3(x, 0, 0), nowNs, (dueNs, passedNs) -> latencies.add(passedNs - dueNs));
    }
}
