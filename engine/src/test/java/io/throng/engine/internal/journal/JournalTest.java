package io.throng.engine.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.throng.base.internal.bits.BitReader;
import io.throng.link.internal.batch.Batch;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JournalTest {
    private final Journal journal = new Journal();
    private final WorldImage image = new WorldImage();

    @Test
    void rowsOfAnyLengthArriveWhateverChangesInThem() {
        var random = new SplittableRandom(1);
        journal.setOpen(true);
        int[][] rows = new int[70][];
        int[][] known = new int[70][];
        for (int slot = 0; slot < rows.length; slot++) {
            rows[slot] = new int[slot];
            known[slot] = new int[slot];
            journal.resetRow(slot, slot);
        }

        for (int tick = 0; tick < 200; tick++) {
            for (int slot = 1; slot < rows.length; slot++) {
                for (int changes = random.nextInt(4); changes > 0; changes--) {
                    rows[slot][random.nextInt(slot)] += random.nextInt() >> random.nextInt(32);
                }
                journal.row(slot, rows[slot], known[slot]);
            }
            send();

            assertThat(IntStream.range(0, rows.length).mapToObj(image::row).toArray(int[][]::new))
                    .isDeepEqualTo(rows);
        }
    }

    @Test
    void aRecordIsAListOfPartsAndKeepsItsPlaceUntilItIsRemoved() {
        journal.setOpen(true);
        List.of("a", "b", "half a pair: \ud800")
                .forEach(key -> journal.put(Section.BAN, key, out -> out.writeVarint(1)));
        journal.put(Section.BAN, "a", out -> out.writeVarint(2));
        journal.append(Section.BAN, "a", out -> out.writeVarint(3));
        journal.append(Section.BAN, "a", out -> out.writeVarint(4));
        journal.dropFirst(Section.BAN, "a", 1);
        journal.remove(Section.BAN, "b");

        send();

        assertThat(image.keys(Section.BAN)).containsExactly("a", "half a pair: \ud800");
        assertThat(image.parts(Section.BAN, "a")).containsExactly(new byte[] {3}, new byte[] {4});
    }

    @Test
    void aClosedJournalDoesNotEvenEncode() {
        journal.put(Section.BAN, "a", out -> {
            throw new AssertionError("this was encoded");
        });

        send();

        assertThat(image.keys(Section.BAN)).isEmpty();
    }

    private void send() {
        var batch = new Batch();
        journal.drainTo(batch);
        image.apply(new BitReader().wrap(batch.array(), 0, batch.length()));
    }
}
