package io.throng.loadtest.internal.child;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NearestTest {
    @Test
    void hiddenActorsDoNotCountAndAWeightDividesTheDistance() {
        List<Nearest.Spot> spots = IntStream.rangeClosed(0, 100)
                .mapToObj(id -> new Nearest.Spot(id, id, 0, 0, id < 10 ? 0 : id == 100 ? 50 : 1))
                .toList();

        assertThat(Nearest.to(spots.get(0), spots).closer()).contains(100L, 10L).doesNotContain(9L, 34L);
    }

    @Test
    void anyOfThoseTiedAtTheBoundaryFillsAPlace() {
        // The viewer, 20 at distinct distances, and a pile of 100 beyond them.
        List<Nearest.Spot> spots = IntStream.rangeClosed(0, 120)
                .mapToObj(id -> new Nearest.Spot(id, Math.min(id, 21), 0, 0, 1))
                .toList();
        Nearest nearest = Nearest.to(spots.get(0), spots);

        assertThat(nearest.filledBy(ids(1, 25))).isEqualTo(25);
        assertThat(nearest.filledBy(ids(11, 120))).isEqualTo(15);
        assertThat(nearest.filledBy(ids(1, 22))).isEqualTo(22);
    }

    private static Set<Long> ids(int first, int last) {
        return IntStream.rangeClosed(first, last).mapToObj(id -> (long) id).collect(Collectors.toSet());
    }
}
