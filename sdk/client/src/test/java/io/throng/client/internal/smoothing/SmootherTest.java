package io.throng.client.internal.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.throng.base.internal.counters.Counters;
import io.throng.client.Crowd;
import io.throng.client.internal.link.ServerClock;
import io.throng.client.internal.replica.ReplicaActor;
import io.throng.client.internal.replica.Walkers;
import io.throng.model.MorpheusActor;
import io.throng.model.Vector3;
import io.throng.model.internal.hosting.GameGuard;
import org.junit.jupiter.api.Test;

/** The walkers are in the background of the standard profile: 30 ticks a second, and a sample every 15. */
class SmootherTest {
    /** 1.2 periods and half a tick. */
    private static final double DELAY = 0.6 + 1.0 / 60;

    private final Smoother crowd = new Smoother(new ServerClock(), new GameGuard(new Counters()));
    private final MorpheusActor actor = new Walkers.Walker();
    private final ReplicaActor replica = join(actor, 0);

    @Test
    void anActorIsShownBetweenItsSamplesByItsLevelsDelay() {
        Walkers.move(replica, 15, 2, 0);
        Walkers.move(replica, 30, 3, 0);

        assertShown(-1, 0);
        assertShown(0.25, 1);
        assertShown(0.75, 2.5);
        assertThat(crowd.shownTime(actor, 5)).isCloseTo(5 - DELAY, within(1e-9));
    }

    @Test
    void withoutASampleItGoesOnForAQuarterOfASecondAndThenReturns() {
        Walkers.move(replica, 15, 2, 0);

        assertShown(0.6, 2.4);
        assertShown(0.75, 3);
        assertShown(0.9, 2.4);
        assertShown(5, 2);
    }

    @Test
    void aNewSampleReplacesTheExtrapolation() {
        Walkers.move(replica, 15, 2, 0);
        assertShown(0.6, 2.4);

        Walkers.move(replica, 30, 1, 0);

        assertShown(0.7, 1.6);
    }

    @Test
    void aTeleportIsAJumpHoweverShort() {
        Walkers.teleport(replica, 15, 2);
        Walkers.teleport(replica, 30, 4);
        Walkers.move(replica, 45, 5, 0);

        assertShown(0.49, 0);
        assertShown(0.99, 2);
        assertShown(1.25, 4.5);
    }

    @Test
    void aMoveIsNeverTakenForATeleportHoweverFast() {
        Walkers.move(replica, 15, 500, 0);
        Walkers.move(replica, 30, 1000, 0);

        assertShown(0.25, 250);
        assertShown(0.75, 750);
        assertShown(1.1, 1100);
    }

    @Test
    void oneLongMoveIsNotExtrapolatedAtItsOwnSpeed() {
        Walkers.move(replica, 15, 1, 0);
        Walkers.move(replica, 30, 1000, 0);

        assertShown(1.1, 1000 + 0.1 * (2 * 2 + 10));
    }

    @Test
    void aFillIsPreciseNearItsOriginWhereverThatIsAndHoweverItMoves() {
        Walkers.teleport(replica, 15, 6_000_000);
        for (int second = 1; second <= 6; second++) {
            Walkers.move(replica, 15 + 30 * second, 6_000_000 + second, 0);
        }
        float[] poses = new float[Crowd.STRIDE];

        for (double shown = 0.6; shown < 6.4; shown += 0.016) {
            var origin = new Vector3(5_999_000 + 300 * shown, -7, 2);
            crowd.fill(shown + DELAY, origin, poses);
            assertThat(origin.x() + poses[0]).isCloseTo(6_000_000 + shown - 0.5, within(0.001));
            assertThat(poses).endsWith(7, -2, 0, 0, 0);
        }
        crowd.fill(1 + DELAY, new Vector3(6_000_000, 0, 0), poses);
        assertThat(poses[0]).as("an earlier time").isCloseTo(0.5f, within(0.001f));
        assertThatThrownBy(() -> crowd.fill(1, new Vector3(Double.NaN, 0, 0), poses))
                .hasMessageContaining("origin");
    }

    @Test
    void anActorTurnsTheShortWayRound() {
        Walkers.move(replica, 15, 0, 135);
        Walkers.move(replica, 30, 0, -135);

        assertThat(crowd.pose(actor, 0.625 + DELAY).rotation().yaw()).isCloseTo(157.5, within(0.01));
    }

    @Test
    void removingAnActorGivesItsIndexToTheLast() {
        var last = new Walkers.Walker();
        Walkers.move(join(last, 1), 15, 8, 0);
        float[] poses = new float[2 * Crowd.STRIDE];
        assertThat(crowd.fill(0.25 + DELAY, poses)).isEqualTo(2);

        crowd.remove(actor);

        assertThat(crowd.fill(0.25 + DELAY, poses)).isOne();
        assertThat(crowd.actor(0)).isSameAs(last);
        assertThat(poses[0]).isCloseTo(4, within(0.001f));
        assertThatThrownBy(() -> crowd.pose(actor, 0)).hasMessageContaining("not in this client's crowd");
    }

    @Test
    void anArrayThatIsTooShortIsRefused() {
        assertThatThrownBy(() -> crowd.fill(0, new float[5])).hasMessageContaining("need 6 floats");
    }

    /** The actor starts with one sample, at the origin on tick 0. */
    private ReplicaActor join(MorpheusActor joiner, int slot) {
        ReplicaActor joined = Walkers.inSlot(slot);
        crowd.add(joiner, joined, Walkers.WORLD.settings());
        return joined;
    }

    private void assertShown(double shownTime, double x) {
        assertThat(crowd.pose(actor, shownTime + DELAY).position().x())
                .as("x at %s s", shownTime)
                .isCloseTo(x, within(0.001));
    }
}
