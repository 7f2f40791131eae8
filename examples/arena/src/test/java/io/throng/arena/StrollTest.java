package io.throng.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class StrollTest {
    @Test
    void aCrowdMovesAsTheFieldScenarioSays() {
        var ground = Stroll.Ground.squareFor(10_000, 16);
        var random = new SplittableRandom(1);
        int[] byPace = new int[3];
        int jumps = 0;
        double highest = 0;
        for (int person = 0; person < 200; person++) {
            var stroll = new Stroll(ground, random.split());
            for (int tick = 0; tick < 3000; tick++) {
                double[] before = {stroll.x(), stroll.y(), stroll.z(), stroll.yaw()};
                stroll.advance(1 / 30.0);
                double speed = Math.hypot(stroll.x() - before[0], stroll.y() - before[1]) * 30;
                byPace[speed < 0.75 ? 0 : speed < 3.25 ? 1 : 2]++;
                jumps += before[2] == 0 && stroll.z() > 0 ? 1 : 0;
                highest = Math.max(highest, stroll.z());
                if (speed > 5.001
                        || Math.abs(Math.IEEEremainder(stroll.yaw() - before[3], 360)) > 6.001
                        || Math.abs(stroll.x()) > 200) {
                    throw new AssertionError("person " + person + " broke a limit on tick " + tick);
                }
            }
        }

        assertThat(Arrays.stream(byPace).mapToDouble(ticks -> ticks / 600_000.0).toArray())
                .containsExactly(new double[] {0.2, 0.3, 0.5}, within(0.03));
        assertThat(jumps).isBetween(1850, 2150);
        assertThat(highest).isCloseTo(1, within(0.01));
    }
}
