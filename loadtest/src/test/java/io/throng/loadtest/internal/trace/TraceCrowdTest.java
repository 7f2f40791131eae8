package io.throng.loadtest.internal.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.throng.loadtest.internal.motion.Motion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceCrowdTest {
    private final List<String> rows = new ArrayList<>();

    @TempDir
    Path dir;

    /** Each second someone sets out at 1 m/s across 10 by 4 m, so about ten are in view. An hour's break halves it. */
    @BeforeEach
    void recordAStreet() {
        for (int id = 0; id < 400; id++) {
            int start = id < 200 ? id : id + 3600;
            for (int second = 0; second <= 10; second++) {
                rows.add((start + second) + " " + id + " " + (500 + second) + " " + (id % 5));
            }
        }
    }

    @Test
    void tilesFormACentredSquareAsDenseAsTheRecording() throws IOException {
        List<Motion> actors = motions(load(4000, 1), 4000);

        var xs = actors.stream().mapToDouble(Motion::x).summaryStatistics();
        var ys = actors.stream().mapToDouble(Motion::y).summaryStatistics();
        double halfSide = Math.sqrt(4000 / 9.6 * 40) / 2;
        assertThat(List.of(-xs.getMin(), xs.getMax(), -ys.getMin(), ys.getMax()))
                .allSatisfy(edge -> assertThat(edge).isCloseTo(halfSide, withinPercentage(5)));
    }

    @Test
    void actorsKeepWalkingWithoutJumpsLongAfterTheirTrackEnds() throws IOException {
        for (Motion actor : motions(load(20, 1), 50)) {
            double walked = 0;
            double longestStep = 0;
            for (int tick = 0; tick < 30 * 600; tick++) {
                double x = actor.x();
                double y = actor.y();
                actor.advance(1 / 30.0);
                double step = Math.hypot(actor.x() - x, actor.y() - y);
                walked += step;
                longestStep = Math.max(longestStep, step);
            }
            assertThat(longestStep).isLessThan(1.001 / 30);
            assertThat(walked).isCloseTo(600, withinPercentage(1));
        }
    }

    @Test
    void theCrowdDependsOnTheSeedAndNotOnTheOrderOfRows() throws IOException {
        List<List<Double>> first = starts(load(100, 7), 300);
        Collections.reverse(rows);

        assertThat(starts(load(100, 7), 300)).isEqualTo(first);
        assertThat(starts(load(100, 8), 300)).isNotEqualTo(first);
    }

    @Test
    void actorsPastTheCrowdsSizeStartOnTheirOwnSpotsOfTheSameGround() throws IOException {
        TraceCrowd crowd = load(3, 1);

        assertThat(starts(crowd, 30)).doesNotHaveDuplicates();
        assertThat(crowd.motion(Integer.MAX_VALUE).x()).isBetween(-5.0, 5.0);
    }

    @Test
    void oneStandingPersonStillFillsACrowd() throws IOException {
        rows.clear();
        rows.addAll(List.of("0 1 3 3", "1 1 3 3"));

        assertThat(starts(load(4, 1), 4))
                .containsExactly(List.of(-0.5, -0.5), List.of(0.5, -0.5), List.of(-0.5, 0.5), List.of(0.5, 0.5));
    }

    private TraceCrowd load(int actors, long seed) throws IOException {
        return TraceCrowd.load(
                new TraceOptions(Files.write(dir.resolve("street.txt"), rows), null, 1, "m"), actors, seed);
    }

    private static List<Motion> motions(TraceCrowd crowd, int count) {
        return IntStream.range(0, count).mapToObj(crowd::motion).toList();
    }

    private static List<List<Double>> starts(TraceCrowd crowd, int count) {
        return motions(crowd, count).stream()
                .map(motion -> List.of(motion.x(), motion.y()))
                .toList();
    }
}
