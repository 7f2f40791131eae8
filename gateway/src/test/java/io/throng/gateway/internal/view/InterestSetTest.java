package io.throng.gateway.internal.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.gateway.internal.plan.Fidelity;
import io.throng.model.Level;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.junit.jupiter.api.Test;

class InterestSetTest {
    private static final int PLACES = 550;

    private final InterestSet midground = new InterestSet(new WalkingRow().run(1).scene, Level.MIDGROUND, 0);

    @Test
    void aSmallLevelTakesItsPlacesBackAFewAtEachRanking() {
        assertThat(rank()).isEqualTo(PLACES);
        midground.setSmall(true, false);
        int small = rank();
        assertThat(small).isEqualTo(PLACES / Fidelity.SHRINK_DIVISOR);

        midground.setSmall(false, false);

        assertThat(rank() - small).isBetween(1, PLACES / 20);
        IntStream.range(0, 20).forEach(unused -> rank());
        assertThat(rank()).isEqualTo(PLACES);
    }

    @Test
    void withRoomToSpareItTakesThemAllBackAtOnce() {
        midground.setSmall(true, false);
        rank();

        midground.setSmall(false, true);

        assertThat(midground.isDue()).isTrue();
        assertThat(rank()).isEqualTo(PLACES);
    }

    /** Returns how many channels are then open. */
    private int rank() {
        midground.rank(new int[3], new IntArrayList());
        return IntStream.range(0, midground.channels.blocks())
                .map(block -> Long.bitCount(midground.channels.open(block)))
                .sum();
    }
}
