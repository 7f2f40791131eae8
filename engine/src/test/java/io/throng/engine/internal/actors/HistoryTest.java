package io.throng.engine.internal.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.model.internal.values.Poses;
import io.throng.model.internal.values.Units;
import org.junit.jupiter.api.Test;

/** At 10 ticks a second and one metre a unit, so tick 3 is at 0.3 s. */
class HistoryTest {
    private final History history = new History(10, 1);

    @Test
    void anActorThatIsNotRecordedStaysWhereItWas() {
        recordAt(1, 7, 0);
        history.begin(2);
        history.begin(3);

        assertThat(poseAt(1, 0.25)[0]).isEqualTo(7);
    }

    @Test
    void aTimeOutsideTheHistoryGivesItsNearestEnd() {
        for (int tick = 1; tick <= 50; tick++) {
            recordAt(tick, tick, 0);
        }

        assertThat(poseAt(1, 0)[0]).as("a second before tick 50").isEqualTo(40);
        assertThat(poseAt(45, 0)[0]).as("the actor's first tick").isEqualTo(45);
        assertThat(poseAt(1, 99)[0]).as("the present").isEqualTo(50);
    }

    @Test
    void anAngleIsInterpolatedTheShortWayRound() {
        recordAt(1, 0, 170);
        recordAt(2, 0, -170);

        assertThat(poseAt(1, 0.125)[Poses.YAW]).isCloseTo(175, within(0.01));
    }

    @Test
    void growingForAHighSlotKeepsTheOtherActorsPast() {
        recordAt(1, 10, 0);
        recordAt(2, 20, 0);

        history.record(5000, new int[4], 0, 4);

        assertThat(poseAt(1, 0.15)[0]).isCloseTo(15, within(1e-9));
    }

    private void recordAt(int tick, int x, double yaw) {
        history.begin(tick);
        history.record(0, new int[] {x, 0, 0, Units.angle(yaw)}, 0, 4);
    }

    private double[] poseAt(int firstTick, double seconds) {
        double[] pose = new double[Poses.SIZE];
        history.read(0, firstTick, seconds, pose);
        return pose;
    }
}
