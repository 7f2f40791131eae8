package io.throng.protocol.internal.packet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RangeSetTest {
    @Test
    void itAgreesWithASetOfSingleOffsets() {
        var random = new SplittableRandom(1);
        var ranges = new RangeSet();
        var offsets = new BitSet();
        for (int i = 0; i < 5000; i++) {
            int start = random.nextInt(200);
            if (random.nextInt(20) == 0) {
                ranges.removeBelow(start);
                offsets.clear(0, start);
            } else {
                int end = start + 1 + random.nextInt(10);
                ranges.add(start, end);
                offsets.set(start, end);
            }

            long runs = offsets.stream().filter(at -> !offsets.get(at + 1)).count();
            assertThat((long) ranges.count()).isEqualTo(runs);
            if (runs > 0) {
                assertThat(ranges.firstStart()).isEqualTo(offsets.nextSetBit(0));
                assertThat(ranges.firstEnd()).isEqualTo(offsets.nextClearBit(offsets.nextSetBit(0)));
            }
        }
    }

    @Test
    void fillingAGapTakesEverythingUpToTheNextGap() {
        var ranges = new RangeSet();

        assertThat(ranges.addAndTakeFrom(0, 10, 20)).isZero();
        assertThat(ranges.addAndTakeFrom(0, 30, 40)).isZero();
        assertThat(ranges.addAndTakeFrom(0, 0, 10)).isEqualTo(20);
        assertThat(ranges.firstStart()).isEqualTo(30);
    }
}
