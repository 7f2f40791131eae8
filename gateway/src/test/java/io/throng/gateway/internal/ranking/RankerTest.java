package io.throng.gateway.internal.ranking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.throng.model.internal.values.Units;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RankerTest {
    enum Layout {
        EVEN,
        ONE_SPOT,
        PILE_AND_STRAYS,
        TOWER
    }

    @Property(seed = "1", tries = 200)
    void choosesTheNearestHoweverTheCrowdStands(
            @ForAll long seed,
            @ForAll Layout layout,
            @ForAll @IntRange(max = 3000) int count,
            @ForAll @IntRange(max = 100) int places) {
        var random = new SplittableRandom(seed);
        int[][] points = new int[count][];
        Arrays.setAll(points, i -> point(layout, random));
        int[] viewer = point(layout, random);
        var ranker = new Ranker(index(points, 100));

        int chosen = ranker.rank(viewer, places, random.nextInt(3) * random.nextDouble(5000), new byte[count], 0);

        double[] truth = Arrays.stream(points)
                .mapToDouble(point -> distance(point, viewer))
                .sorted()
                .limit(places)
                .toArray();
        double[] found = Arrays.stream(ranker.chosen(), 0, chosen)
                .distinct()
                .mapToDouble(slot -> distance(points[slot], viewer))
                .sorted()
                .toArray();
        assertThat(found).hasSameSizeAs(truth);
        for (int i = 0; i < truth.length; i++) {
            assertThat(found[i]).isCloseTo(truth[i], within(1 + truth[i] * 1e-4));
        }
    }

    @Test
    void aHolderKeepsItsPlaceUntilANewcomerIsClearlyNearer() {
        assertThat(winner(950, Ranker.HOLDER)).isZero();
        assertThat(winner(850, Ranker.HOLDER)).isOne();
        assertThat(winner(950, 0)).isOne();
    }

    @Test
    void anExemptActorTakesNoPlace() {
        assertThat(winner(5000, Ranker.EXEMPT)).isOne();
    }

    @Test
    void aPileOnOneSpotIsCutDownToWhatAnyoneCouldWant() {
        assertThat(index(new int[10_000][3], 600).count()).isEqualTo(600);
    }

    private static int winner(int rivalDistance, int mark) {
        var ranker = new Ranker(index(new int[][] {{1000, 0, 0}, {0, rivalDistance, 0}}, 10));
        ranker.rank(new int[3], 1, 1000, new byte[] {(byte) mark, 0}, 1);
        return ranker.chosen()[0];
    }

    private static SpatialIndex index(int[][] points, int maxOnOneSpot) {
        var index = new SpatialIndex(maxOnOneSpot);
        index.clear(points.length);
        for (int slot = 0; slot < points.length; slot++) {
            index.add(slot, points[slot][0], points[slot][1], points[slot][2]);
        }
        index.build();
        return index;
    }

    private static int[] point(Layout layout, SplittableRandom random) {
        int far = Units.MAX_POSITION;
        return switch (layout) {
            case EVEN -> random.ints(3, -20_000, 20_000).toArray();
            case ONE_SPOT -> new int[] {7, 7, 7};
            case PILE_AND_STRAYS ->
                random.nextInt(50) == 0
                        ? random.ints(3, -far, far).toArray()
                        : random.ints(3, 0, 1 + random.nextInt(2) * 500).toArray();
            case TOWER -> new int[] {0, 0, random.nextInt(100_000)};
        };
    }

    private static double distance(int[] a, int[] b) {
        return Math.hypot(Math.hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
    }
}
