package io.throng.model.internal.arrays;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ElementsTest {
    private final Elements list = new Elements();

    @Test
    void aNewLeaderInAHundredRowsIsOneInsertionAndOneRemoval() {
        list.assign(encoded(IntStream.range(0, 100)));

        assertThat(editsTo(encoded(IntStream.range(-1, 99)))).containsExactly(Elements.INSERTED, Elements.REMOVED);
    }

    @Test
    void anyListBecomesAnyOtherByAsFewEditsAsTheirEditDistance() {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 3000; trial++) {
            List<byte[]> next = encoded(random.ints(random.nextInt(12), 0, 1 + random.nextInt(6)));
            int distance = distance(list.asList(), next);

            assertThat(editsTo(next)).as("trial %d", trial).hasSize(distance);
        }
    }

    @Test
    void pastTheLimitOfTheSearchElementsAreComparedByIndex() {
        list.assign(encoded(IntStream.range(0, 1000)));

        assertThat(editsTo(encoded(IntStream.range(0, 1000).map(i -> i % 2 == 0 ? i : -i))))
                .hasSize(500)
                .containsOnly(Elements.SET);
    }

    @Test
    void theSearchGivesUpOnARepetitiveList() {
        List<byte[]> empty = encoded(IntStream.range(0, 10_000).map(i -> 0));
        List<byte[]> dotted = encoded(IntStream.range(0, 10_000).map(i -> i % 100 == 50 ? 1 : 0));
        list.assign(empty);

        assertThat(EditScript.between(empty, dotted)).isNull();
        assertThat(editsTo(dotted)).hasSize(100);
    }

    /** Assigns the list, and returns the edits that would be sent. */
    private List<Byte> editsTo(List<byte[]> next) {
        Elements before = list.copy();
        list.assignByFewestEdits(next);
        assertThat(list.asList()).containsExactlyElementsOf(next);
        byte[] edits = list.editsSince(before);
        return IntStream.range(0, edits.length)
                .mapToObj(i -> edits[i])
                .filter(edit -> edit != Elements.KEPT)
                .toList();
    }

    /** By the textbook's full table. */
    private static int distance(List<byte[]> from, List<byte[]> to) {
        int[][] table = new int[from.size() + 1][to.size() + 1];
        for (int i = 0; i <= from.size(); i++) {
            for (int j = 0; j <= to.size(); j++) {
                table[i][j] = (i == 0 || j == 0)
                        ? i + j
                        : Math.min(
                                1 + Math.min(table[i - 1][j], table[i][j - 1]),
                                table[i - 1][j - 1] + (Arrays.equals(from.get(i - 1), to.get(j - 1)) ? 0 : 1));
            }
        }
        return table[from.size()][to.size()];
    }

    private static List<byte[]> encoded(IntStream values) {
        return values.mapToObj(value -> ByteBuffer.allocate(4).putInt(value).array())
                .toList();
    }
}
