package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class PathLossTest {
    private final PathLoss loss = new PathLoss();

    @Test
    void aRoundCountsByItsPacketsButForAtMostAnEighthOfTheWindow() {
        loss.learn(round(4, 4), false);
        assertThat(loss.share()).isEqualTo(0.5 * 8 / 128);

        loss.set(0);
        loss.learn(round(500, 500), false);
        assertThat(loss.share()).isEqualTo(0.5 / 8);
    }

    @Test
    void onlyLossesBeyondTwiceTheLearntShareAreExcess() {
        learn(round(90, 10), false);

        assertThat(loss.share()).isCloseTo(0.1, within(1e-6));
        assertThat(loss.excessIn(round(75, 25))).isCloseTo(5, within(1e-3));
        assertThat(loss.excessIn(round(100, 0))).isCloseTo(-20, within(1e-3));
    }

    @Test
    void onAThinPathTheSenderMakesUpForOnlyEightPercentButExpectsTheRealShare() {
        learn(round(80, 20), true);

        assertThat(loss.share()).isEqualTo(0.08);
        assertThat(loss.excessIn(round(60, 40))).isCloseTo(0, within(1e-3));
    }

    @Test
    void aPathThatBecomesThinKeepsTheShareThatItHad() {
        loss.set(0.2);

        learn(round(70, 30), true);

        assertThat(loss.share()).isEqualTo(0.2);
    }

    @Test
    void packetsThatArriveAfterBeingCountedLostNeverMakeTheShareNegative() {
        loss.learn(round(10, -5), false);

        assertThat(loss.share()).isZero();
        assertThat(loss.excessIn(round(10, 0))).isZero();
    }

    @Test
    void aShareThatIsSetIsHeldToFortyPercentAndIsHeavyFromFive() {
        loss.set(0.9);
        assertThat(loss.share()).isEqualTo(0.4);
        loss.set(0.05);
        assertThat(loss.isHeavy()).isTrue();
        loss.set(0.049);
        assertThat(loss.isHeavy()).isFalse();
    }

    private void learn(Round round, boolean isThin) {
        for (int i = 0; i < 200; i++) {
            loss.learn(round, isThin);
        }
    }

    private static Round round(int arrived, int lost) {
        var round = new Round();
        round.arrived = arrived;
        round.lost = lost;
        return round;
    }
}
